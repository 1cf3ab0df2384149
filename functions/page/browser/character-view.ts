import type { PartyAction, PartyReplay } from '../../../core/api/party-replay.js';
import { PALETTE } from '../../../core/chart/palette.js';
import { sessionChart } from '../../../core/party/chart.js';
import { withCommas } from '../../../core/text/words.js';
import { ChartView } from './chart-view.js';
import { element, link, longList, paragraph, quietLine } from './dom.js';
import type { OwnView } from './game-page.js';
import { Names } from './names.js';

/** Where someone fell: the round, from 1, and the blow. */
export interface Fall {
  round: number;
  blow: PartyAction;
}

/** In the order of the deaths, by the position of the dead. */
export function fallsIn({ rounds }: PartyReplay): Map<number, Fall> {
  return new Map(
    rounds.flatMap((round, index) =>
      round
        .filter(({ kills }) => kills)
        .map((blow): [number, Fall] => [blow.target, { round: index + 1, blow }]),
    ),
  );
}

/** "Started with 14, died in round 3". */
export function fateLine(
  { characters, hp, isStanding, fallen }: PartyReplay,
  position: number,
  fall: Fall | undefined,
): HTMLElement {
  const start = `Started with ${withCommas(characters[position].hp)}, `;
  const [fell, stands] = fallen === 'dead' ? ['died', 'alive'] : ['went down', 'up'];
  if (fall)
    return element(
      'span',
      { class: 'stands-out' },
      `💀 ${start}${fell} in `,
      link({ round: fall.round }, `round ${withCommas(fall.round)}`),
    );
  if (!isStanding(hp[position])) return element('span', { class: 'stands-out' }, `💀 ${start}${fell}`);
  return element(
    'span',
    {},
    `${start}${stands} with ${withCommas(hp[position])}${hp[position] === 0 ? ', since death is below 0' : ''}`,
  );
}

/** `marked` is the session with marks for names. */
export function characterView(
  session: PartyReplay,
  marked: PartyReplay,
  position: number,
  names: Names,
): OwnView {
  const character = session.characters[position];
  const fall = fallsIn(session).get(position);
  const deeds = session.rounds.flatMap((round, index) =>
    round
      .filter(({ actor, target }) => actor === position || target === position)
      .map((event) => ({ round: index + 1, event })),
  );
  const entry = ({ round, event }: (typeof deeds)[number]): Node =>
    element(
      'li',
      { class: event.kills ? 'stands-out' : '' },
      link({ round }, `Round ${withCommas(round)}`),
      ': ',
      names.linked(marked.narrate(event).join(' ')),
    );
  const chart = sessionChart(session);
  return {
    name: character.name,
    parts: [
      element(
        'p',
        { class: 'verdict' },
        fateLine(session, position, fall),
        fall && [session.fallen === 'dead' ? ', killed by ' : ', dropped by ', names.link(fall.blow.actor)],
      ),
      paragraph(session.describe(position, false)),
      element('h3', {}, 'Its attacks, and those on it'),
      deeds.length > 0 ? longList('entries', deeds, entry, { first: 20 }) : paragraph('None.'),
      quietLine('Its line is the blue one.'),
    ],
    chart: new ChartView(
      { ...chart, paints: chart.lines.map((_, line) => (line === position ? 0 : PALETTE.length)) },
      300,
    ),
  };
}
