import type { JSX } from 'preact';
import { letterOf } from '../../../core/text/words.js';
import { resultFor } from '../../../core/wizards/tournament/formats/format.js';
import type { Standing } from '../../../core/wizards/tournament/standings.js';
import type { Tournament } from '../../../core/wizards/tournament/tournament.js';
import { hashOf } from './address.js';
import { useWidth } from './context.js';
import { Name } from './names.js';
import { DataTable, Panel } from './parts.js';

/** In pixels. A cell must be wide enough to tap, and a name's column must hold a word. */
const WIDTH = { cell: 27, leastName: 110, padding: 18 };
const MAX_IN_GRID = 26;

/** Who beat whom. Where all its columns would not fit the screen, each wizard's own view has its row. */
export function GridView({
  tournament: { battles, competitors },
  ranked,
}: {
  tournament: Tournament;
  ranked: Standing[];
}): JSX.Element {
  const [box, width] = useWidth<HTMLDivElement>();
  const room = (width || innerWidth - 60) - WIDTH.cell * ranked.length;
  const cell = (own: number, other: number): JSX.Element | undefined => {
    const index = battles.findIndex(({ a, b }) => a === Math.min(own, other) && b === Math.max(own, other));
    if (index === -1) return undefined;
    const result = resultFor(own, battles[index]);
    const label = `${competitors[own].name} ${result} against ${competitors[other].name}`;
    // Out of the way of Tab, which reaches the same battles through the names and the replay's menu.
    return (
      <a href={hashOf({ battle: index + 1 })} class={result} aria-label={label} title={label} tabIndex={-1}>
        {result[0].toUpperCase()}
      </a>
    );
  };
  return (
    <Panel title="Who beat whom">
      <div ref={box}>
        {ranked.length <= MAX_IN_GRID && room >= WIDTH.leastName ? (
          <>
            <p class="quiet">Read along a row: won, lost or drew. Tap a result to replay that battle.</p>
            <DataTable
              kind="grid"
              first={MAX_IN_GRID}
              headings={['Wizard', ...ranked.map((_, index) => letterOf(index))]}
              rows={ranked.map(({ position }, index) => [
                <span class="whole-words" style={{ maxWidth: `${room - WIDTH.padding}px` }}>
                  {letterOf(index)}: <Name of={position} />
                </span>,
                ...ranked.map((other) => cell(position, other.position)),
              ])}
            />
          </>
        ) : (
          <p class="quiet">
            A table of every battle would not fit this screen. Tap any wizard's name for its own battles.
          </p>
        )}
      </div>
    </Panel>
  );
}
