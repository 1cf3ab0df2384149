import { resultFor } from '../../../core/tournament/schedule.js';
import type { Standing } from '../../../core/tournament/standings.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { hashOf } from './address.js';
import { type Child, element, quietLine, section, table } from './dom.js';
import { Names } from './names.js';

/** A cell must be wide enough to tap, and a name to read. */
const WIDTH = { cell: 27, name: 130 };
const MAX_IN_GRID = 26;

/** Columns are letters, so that they are not taken for places. */
const letterOf = (index: number): string => String.fromCharCode(65 + index);

/** Who beat whom. Where all its columns would not fit the screen, each wizard's own view has its row. */
export function gridSection(
  { battles, competitors }: Tournament,
  ranked: Standing[],
  names: Names,
): HTMLElement {
  const title = 'Who beat whom';
  const fits =
    ranked.length <= MAX_IN_GRID &&
    WIDTH.name + WIDTH.cell * ranked.length <= Math.min(1040, innerWidth - 50);
  if (!fits)
    return section(
      title,
      quietLine(
        "A table of every battle would not fit this screen. Tap any wizard's name for its own battles.",
      ),
    );

  const cells: Child[][] = competitors.map(() => []);
  battles.forEach((battle, index) => {
    for (const [own, other] of [
      [battle.a, battle.b],
      [battle.b, battle.a],
    ]) {
      const result = resultFor(own, battle);
      const label = `${competitors[own].name} ${result} against ${competitors[other].name}`;
      // Out of the way of Tab, which reaches the same battles through the names and the replay's menu.
      cells[own][other] = element(
        'a',
        {
          href: hashOf({ battle: index + 1 }),
          class: result,
          'aria-label': label,
          title: label,
          tabindex: '-1',
        },
        result[0].toUpperCase(),
      );
    }
  });
  const rows = ranked.map(({ position }, index) => [
    [`${letterOf(index)}: `, names.link(position)],
    ...ranked.map((other) => cells[position][other.position]),
  ]);
  const grid = table(
    ['Wizard', ...ranked.map((_, index) => letterOf(index))],
    rows,
    { first: MAX_IN_GRID },
    'grid',
  );
  return section(title, quietLine('Read along a row: won, lost or drew. Pick any to replay it.'), grid);
}
