import { count } from '../../../core/text/words.js';
import { type Match, type Stage, stagesOf } from '../../../core/tournament/bracket.js';
import { inPairs } from '../../../core/tournament/knockout.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { type Child, element, folded, link, paragraph, section } from './dom.js';
import { Names } from './names.js';
import type { TitleChanceSlots } from './title-chances.js';

/** Earlier stages are folded away, as the live view tells them as results alone. */
const OPEN_STAGES = 5;

/** How an entrant is shown in a stage. */
type Label = (position: number) => Child[];

function matchCard(
  { battles }: Tournament,
  { a, b, winner, battles: fought, title }: Match,
  label: Label,
): HTMLElement {
  const entrant = (position: number): HTMLElement =>
    element(
      'p',
      { class: position === winner ? 'through' : '' },
      label(position),
      position === winner ? ' ✓' : '',
    );
  const replays = fought.map((battle, index) => {
    const anchor = link({ battle: battle + 1 }, fought.length === 1 ? '▶ Replay' : `▶ ${index + 1}`);
    anchor.setAttribute('aria-label', `Replay ${title}${fought.length === 1 ? '' : `, battle ${index + 1}`}`);
    return anchor;
  });
  const byCoin =
    battles[fought[fought.length - 1]].toss === undefined
      ? undefined
      : element('span', { class: 'quiet' }, 'by a coin');
  return element(
    'li',
    { class: 'match' },
    element('div', {}, entrant(a), entrant(b)),
    element('div', { class: 'replays' }, replays, byCoin),
  );
}

/** From the top of the bracket down, byes too, so that on a wide screen each match lies between the two that lead to it. */
function matchList(tournament: Tournament, { seats, matches }: Stage, label: Label): HTMLElement {
  const waiting = [...matches];
  const cards = inPairs(seats).map(([upper, lower]) => {
    const match = upper === null || lower === null ? undefined : waiting.shift();
    return match
      ? matchCard(tournament, match, label)
      : element(
          'li',
          { class: 'match' },
          paragraph(label(upper ?? lower ?? 0)),
          element('span', { class: 'quiet' }, 'a bye'),
        );
  });
  return element('ul', {}, cards);
}

export function bracketSection(
  tournament: Tournament,
  names: Names,
  rated: TitleChanceSlots | undefined,
): HTMLElement {
  const stages = stagesOf(tournament);
  const labelIn =
    (stage: Stage): Label =>
    (position) => [names.link(position), stage === stages[0] ? rated?.slotFor(position) : undefined];
  const columns = stages
    .slice(-OPEN_STAGES)
    .map((stage) =>
      element('div', {}, element('h3', {}, stage.name), matchList(tournament, stage, labelIn(stage))),
    );
  const earlier = stages
    .slice(0, -OPEN_STAGES)
    .map((stage) =>
      folded(`${stage.name}: ${count(stage.matches.length, 'match', 'matches')}`, () => [
        element('div', { class: 'early' }, matchList(tournament, stage, labelIn(stage))),
      ]),
    );
  // The final comes first, which is the top of a phone's screen and the right of a wide one.
  return section(
    'The bracket',
    rated?.status,
    element('div', { class: 'bracket' }, columns.reverse()),
    earlier.reverse(),
  );
}
