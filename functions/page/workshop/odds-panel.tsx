import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Section } from '../../../core/text/report.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import type { KnownPairings } from '../../../core/wizards/odds/known-pairings.js';
import { type Batch, solveAhead } from '../../../core/wizards/odds/solve-ahead.js';
import { Panel } from '../browser/parts.js';
import { FightOddsView } from '../browser/report-view.js';
import { useWork, type Work, workingLine } from '../browser/use-work.js';
import { FieldView } from './field-view.js';
import { type FieldOdds, type RuledText, type TextReading, workPool } from './jobs.js';

/** Two fields of 100. Past it, the oldest are forgotten. */
const MAX_REMEMBERED = 10_000;
/** A larger field waits for a pause in the typing, since handing its pairings to the workers takes a noticeable moment. */
const SOLVED_AT_EACH_KEY = 20;
const TYPING_PAUSE_MS = 500;
const memory: KnownPairings = new Map();
/** A small fight is first played this often, so that its bars follow a tap at once. */
const ESTIMATE = { fights: 500, mostCreatures: 30 };

/** What was read from one version of the text. */
interface ReadText extends RuledText {
  /** A roster's competitors, or how many creatures a party has. */
  contents: Competitor[] | number;
}

type Figures = { text: string } & ({ field: FieldOdds } | { party: Section[] });

const estimateText: Work<ReadText, Figures> = async ({ text, rules, contents }, signal) => {
  if (typeof contents !== 'number' || contents > ESTIMATE.mostCreatures) return undefined;
  const party = await workPool.run('partyOdds', [{ text, rules }, ESTIMATE.fights], signal);
  return party && { text, party };
};

/** Only the pairings that are not remembered are solved, which after an edit are those of the wizard that changed. */
const solveText: Work<ReadText, Figures> = async ({ text, rules, contents }, signal, progress) => {
  if (typeof contents === 'number') {
    const party = await workPool.run('partyOdds', [{ text, rules }], signal);
    return party && { text, party };
  }
  if (contents.length > SOLVED_AT_EACH_KEY)
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  signal.throwIfAborted();
  for (const key of memory.keys()) if (memory.size > MAX_REMEMBERED) memory.delete(key);
  const threads = Array.from(
    { length: workPool.size },
    () => (batch: Batch) => workPool.run('solveBatch', [batch], signal),
  );
  const known = await solveAhead(contents, { threads, memory, progress });
  const field = await workPool.run('fieldOdds', [{ competitors: contents, known }], signal);
  return field && { text, field };
};

interface OddsPanelProps {
  /** The text as it is now. */
  text: string;
  /** It may be of an earlier text. */
  latest: TextReading | undefined;
}

/** The last figures stay while new ones are worked out, so that the page does not jump. They are then faded, and said to be out of date. */
export function OddsPanel({ text, latest }: OddsPanelProps): JSX.Element {
  const read = useMemo(
    () => (latest?.reading.ok ? { ...latest, contents: latest.reading.value } : undefined),
    [latest],
  );
  const estimating = useWork(read, estimateText);
  const solving = useWork(estimating.isWorking ? undefined : read, solveText);
  const isWorking = estimating.isWorking || solving.isWorking;
  const last = useRef<Figures | undefined>(undefined);
  last.current = isWorking ? (estimating.value ?? last.current) : solving.value;
  const figures = last.current;
  const view = useMemo(
    () =>
      figures &&
      ('field' in figures ? <FieldView {...figures.field} /> : <FightOddsView sections={figures.party} />),
    [figures],
  );
  const isStale = figures !== undefined && figures.text !== text;

  const status = (): string => {
    if (latest?.isBlank) return 'The odds show once there is someone to fight.';
    if (latest?.text === text && !read) return 'The odds show once the problems are fixed.';
    if (figures && !isStale) return isWorking ? 'An estimate, within 5 points. Working…' : 'Up to date.';
    if (!figures && read?.text === text && !isWorking)
      return 'This is too large for odds. Use fewer fighters, or fewer hit points.';
    return `${isStale ? 'Out of date. ' : ''}${workingLine('the odds', solving)}`;
  };
  const winning = figures && 'party' in figures ? figures.party[0].bars?.[0] : undefined;
  return (
    <>
      {winning && (
        <p class="glance" aria-hidden="true">
          {winning.label}: <b>{isStale ? '…' : `${winning.text}${isWorking ? ' so far' : ''}`}</b>
        </p>
      )}
      <Panel title="The odds">
        <p class="quiet" id="odds-status">
          {status()}
        </p>
        <div class={isStale ? 'stale' : ''} aria-busy={isStale}>
          {view}
        </div>
      </Panel>
    </>
  );
}
