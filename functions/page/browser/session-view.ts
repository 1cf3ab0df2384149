import { type PartyReplay, replayParty } from '../../../core/api/party-replay.js';
import { isFight, type SessionRecord } from '../../../core/api/record.js';
import { aliveIn } from '../../../core/api/summarise.js';
import { sessionChart, sessionPaints } from '../../../core/party/chart.js';
import { NO_ATTACKS, SESSION_RULES_CHANGED } from '../../../core/party/narrate.js';
import type { Character } from '../../../core/party/party.js';
import { hitPointsAfter } from '../../../core/party/session.js';
import { withCommas } from '../../../core/text/words.js';
import { characterView, type Fall, fallsIn, fateLine } from './character-view.js';
import { card, element, link, longList, paragraph, quietLine, section, table } from './dom.js';
import type { GamePage, PageTools } from './game-page.js';
import { Names } from './names.js';
import { ReplayPlayer, type Reel, stepWithArrowKeys } from './player.js';

const FIRST_ROWS = 16;

function reelOf(marked: PartyReplay): Reel {
  const { characters, rounds } = marked;
  const chart = sessionChart(marked);
  const paints = sessionPaints(marked);
  // In a large party, those with a colour of their own come first.
  const order = [...characters.keys()].sort((x, y) => paints[x] - paints[y]);
  return {
    rounds: rounds.length,
    chart,
    chartHeight: 360,
    linesOf: (round) =>
      rounds[round - 1].flatMap((action) =>
        marked
          .narrate(action)
          .map((text, at) => (at === 0 ? { text } : { text: `💀 ${text}`, standsOut: true })),
      ),
    gaugesAfter(round) {
      const hp = hitPointsAfter(marked, round);
      return order.map((position) => {
        const [left, full] = [hp[position], characters[position].hp];
        const state = marked.isStanding(left) ? (left === 0 ? ['still alive'] : []) : [`💀 ${marked.fallen}`];
        return {
          position,
          paint: paints[position],
          fill: left / Math.max(1, full),
          facts: [
            `${withCommas(left)} of ${withCommas(full)} HP`,
            ...state,
            ...[characters[position].team ?? []].flat(),
          ],
        };
      });
    },
  };
}

export function sessionPage(record: SessionRecord, { names, navigation, signal }: PageTools): GamePage {
  const session = replayParty(record);
  const marked = replayParty(record, (people) => Names.marked(people));
  const falls = fallsIn(session);
  const player = session.rounds.length > 0 ? new ReplayPlayer(reelOf(marked), names, navigation) : undefined;
  stepWithArrowKeys(() => player, signal);
  signal.addEventListener('abort', () => player?.dispose());
  const replay = section(
    'Replay',
    player?.node ?? paragraph(session.rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS),
  );

  const positions = new Map(session.characters.map(({ name }, position) => [name, position]));
  const alive = aliveIn(record).map(({ name, hp }) => [names.link(positions.get(name) ?? 0), withCommas(hp)]);
  const death = ({ round, blow }: Fall): Node =>
    element(
      'li',
      {},
      link({ round }, `Round ${withCommas(round)}`),
      ': 💀 ',
      names.linked(marked.narrate(blow)[1]),
    );
  const characterCard = (_: Character, position: number): Node =>
    card(
      names.link(position),
      [fateLine(session, position, falls.get(position)), session.describe(position, false)],
      [],
      session.isStanding(session.hp[position]) ? '' : 'lost',
    );

  const { ending } = marked;
  return {
    noun: 'character',
    verdict: [
      element(
        'p',
        { class: 'verdict' },
        ending.hasWinner ? '🏆 ' : '',
        names.linked(ending.verdict.join(' ')),
      ),
    ],
    sections: [
      element(
        'div',
        { class: 'columns' },
        section(
          'Who is alive',
          alive.length > 0
            ? table(['Character', 'Hit points'], alive, { first: FIRST_ROWS })
            : paragraph('Nobody.'),
          quietLine(
            isFight(record)
              ? 'At 0 hit points a creature is down.'
              : 'At exactly 0 a character is alive. Death is below 0.',
          ),
        ),
        section(
          'Deaths',
          falls.size > 0
            ? longList('entries', [...falls.values()], death, { first: FIRST_ROWS })
            : paragraph(session.rulesChanged ? SESSION_RULES_CHANGED : 'Nobody died.'),
        ),
      ),
      replay,
      section('Characters', longList('cards', session.characters, characterCard, { first: 12 })),
    ],
    replay({ round }) {
      player?.pause();
      const shown = player?.show(round);
      if (round !== undefined && shown !== round) navigation.note({ round: shown });
      return replay;
    },
    ownView: (position) =>
      session.characters.at(position) && position >= 0
        ? characterView(session, marked, position, names)
        : undefined,
  };
}
