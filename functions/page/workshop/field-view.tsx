import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { percent } from '../../../core/text/words.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import {
  byFieldScore,
  explainMatrix,
  FIELD_SCORE_MEANING,
  matrixCell,
  type WinChance,
  winChanceLookup,
} from '../../../core/wizards/odds/narrate-field.js';
import { useWidth } from '../browser/context.js';
import { DataTable, Portrait } from '../browser/parts.js';
import { ReportView } from '../browser/report-view.js';
import type { FieldOdds } from './jobs.js';

/** In pixels: the least for a cell of the matrix, and for the names beside it. */
const WIDTH = { cell: 28, names: 84 };

/** From red for a sure loss, through no colour at even, to blue for a sure win. */
function colourOf(chance: number): string {
  return `color-mix(in srgb, var(${chance < 0.5 ? '--losing' : '--winning'}) ${Math.round(200 * Math.abs(chance - 0.5))}%, var(--card))`;
}

interface MatrixProps {
  /** From the highest field score down. */
  wizards: Competitor[];
  winOf: (name: string, foe: string) => WinChance | undefined;
}

function Matrix({ wizards, winOf, namesWidth }: MatrixProps & { namesWidth: number }): JSX.Element {
  const cell = (win: WinChance | undefined): JSX.Element =>
    win ? <td style={{ background: colourOf(win.chance) }}>{matrixCell(win)}</td> : <td />;
  return (
    <table class="matrix">
      <thead>
        <tr>
          <td />
          {wizards.map((wizard) => (
            <th scope="col" title={wizard.name}>
              <Portrait of={wizard} label={wizard.name} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {wizards.map((wizard) => (
          <tr>
            <th scope="row">
              <span class="entrant" style={{ maxWidth: `${namesWidth}px` }}>
                <Portrait of={wizard} />
                <bdi>{wizard.name}</bdi>
              </span>
            </th>
            {wizards.map((foe) => cell(winOf(wizard.name, foe.name)))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One wizard's row of a matrix that is too wide for the screen. */
function MatrixRow({ wizards, winOf }: MatrixProps): JSX.Element {
  const [picked, pick] = useState('');
  const { name } = wizards.find((wizard) => wizard.name === picked) ?? wizards[0];
  const rows = wizards.flatMap((foe) => {
    const win = winOf(name, foe.name);
    return win
      ? [
          [
            <Entrant of={foe} />,
            <span class="chip" style={{ background: colourOf(win.chance) }}>
              {matrixCell(win)}%
            </span>,
          ],
        ]
      : [];
  });
  return (
    <>
      <label class="controls">
        The whole table would not fit this screen. Show the chances of
        <select value={name} onChange={({ currentTarget }) => pick(currentTarget.value)}>
          {wizards.map((wizard) => (
            <option value={wizard.name}>{wizard.name}</option>
          ))}
        </select>
      </label>
      <DataTable kind="row" headings={['Against', 'Chance to win']} rows={rows} first={12} />
    </>
  );
}

function Entrant({ of: wizard }: { of: Competitor }): JSX.Element {
  return (
    <span class="entrant">
      <Portrait of={wizard} />
      <bdi>{wizard.name}</bdi>
    </span>
  );
}

export function FieldView({ competitors, odds, title, remarks }: FieldOdds): JSX.Element {
  const [box, width] = useWidth<HTMLDivElement>();
  const winOf = useMemo(() => winChanceLookup(odds.pairs), [odds]);
  const ranked = byFieldScore(odds).map(({ name, score }) => ({
    score,
    position: competitors.findIndex((one) => one.name === name),
  }));
  const wizards = ranked.map(({ position }) => competitors[position]);
  const rows = ranked.map(({ score, position }) => [
    <Entrant of={competitors[position]} />,
    percent(score, 1),
    percent(title.title[position].chance, 1),
  ]);
  const namesWidth = width - WIDTH.cell * wizards.length;
  return (
    <div ref={box}>
      <h3>Win chances</h3>
      {namesWidth >= WIDTH.names ? (
        <Matrix {...{ wizards, winOf, namesWidth }} />
      ) : (
        <MatrixRow {...{ wizards, winOf }} />
      )}
      <p class="quiet">
        {explainMatrix(odds.pairs)
          .slice(namesWidth >= WIDTH.names ? 0 : 1)
          .join(' ')}
      </p>
      <h3>The field</h3>
      <DataTable kind="scores" headings={['Wizard', 'Field score', 'Title chance']} rows={rows} first={12} />
      <p class="quiet">
        {FIELD_SCORE_MEANING} A title chance is the chance to win a knockout, with the bracket in the order
        that you listed them.
      </p>
      <ReportView sections={remarks} />
    </div>
  );
}
