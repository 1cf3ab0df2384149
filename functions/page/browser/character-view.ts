import { PALETTE } from '../../../core/chart/palette.js';
import { sessionChart } from '../../../core/party/chart.js';
import { describeCharacter, narrateAttacks } from '../../../core/party/narrate.js';
import { isAlive } from '../../../core/party/party.js';
import type { AttackEvent, Session } from '../../../core/party/session.js';
import { withCommas } from '../../../core/text/words.js';
import { ChartView } from './chart-view.js';
import { element, link, longList, paragraph, quietLine } from './dom.js';
import type { OwnView } from './game-page.js';
import { Names } from './names.js';

/** Where someone fell: the round, from 1, and the blow. */
export interface Fall {
  round: number;
  blow: AttackEvent;
}

/** In the order of the deaths, by the position of the dead. */
export function fallsIn({ rounds }: Session): Map<number, Fall> {
  return new Map(
    rounds.flatMap((round, index) =>
      round
        .filter(({ kills }) => kills)
        .map((blow): [number, Fall] => [blow.target, { round: index + 1, blow }]),
    ),
  );
}

/** "Started with 14, died in round 3". */
export function fateLine({ characters, hp }: Session, position: number, fall: Fall | undefined): HTMLElement {
  const start = `Started with ${withCommas(characters[position].hp)}, `;
  if (fall)
    return element(
      'span',
      { class: 'stands-out' },
      `💀 ${start}died in `,
      link({ round: fall.round }, `round ${withCommas(fall.round)}`),
    );
  if (!isAlive(hp[position])) return element('span', { class: 'stands-out' }, `💀 ${start}died`);
  return element(
    'span',
    {},
    `${start}alive with ${withCommas(hp[position])}${hp[position] === 0 ? ', since death is below 0' : ''}`,
  );
}

/** `marked` is the session with marks for names. */
export function characterView(session: Session, marked: Session, position: number, names: Names): OwnView {
  const character = session.characters[position];
  const fall = fallsIn(session).get(position);
  const deeds = session.rounds.flatMap((round, index) =>
    round
      .filter(({ attacker, target }) => attacker === position || target === position)
      .map((event) => ({ round: index + 1, event })),
  );
  const entry = ({ round, event }: (typeof deeds)[number]): Node =>
    element(
      'li',
      { class: event.kills ? 'stands-out' : '' },
      link({ round }, `Round ${withCommas(round)}`),
      ': ',
      names.linked(narrateAttacks([event], marked.characters).join(' ')),
    );
  const chart = sessionChart(session);
  return {
    name: character.name,
    parts: [
      element(
        'p',
        { class: 'verdict' },
        fateLine(session, position, fall),
        fall && [', killed by ', names.link(fall.blow.attacker)],
      ),
      paragraph(describeCharacter({ ...character, hp: undefined })),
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
