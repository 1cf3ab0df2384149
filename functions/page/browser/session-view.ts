import { replaySession, type SessionRecord } from '../../../core/api/record.js';
import { aliveIn } from '../../../core/api/summarise.js';
import { sessionChart } from '../../../core/party/chart.js';
import {
  describeCharacter,
  describeHitPoints,
  narrateAttacks,
  narrateSessionEnding,
  NO_ATTACKS,
  SESSION_RULES_CHANGED,
} from '../../../core/party/narrate.js';
import { hitPointsAfter, type Session } from '../../../core/party/session.js';
import { followAddress } from './address.js';
import { card, element, scrollBox, section, table } from './dom.js';
import { Player, type Reel, stepWithArrowKeys } from './player.js';

function reelOf(session: Session): Reel {
  const { characters, rounds } = session;
  return {
    rounds: rounds.length,
    chart: sessionChart(session),
    chartHeight: 400,
    linesOf: (round) => narrateAttacks(rounds[round - 1], characters),
    gaugesAfter: (round) =>
      hitPointsAfter(session, round).map((hp, position) => {
        const { name, hp: full } = characters[position];
        return { name, fill: hp / Math.max(1, full), facts: [`HP ${describeHitPoints(hp)}`] };
      }),
  };
}

export function showSession(root: HTMLElement, record: SessionRecord, signal: AbortSignal): void {
  const session = replaySession(record);
  const { verdict, deaths } = narrateSessionEnding(session, record.stop);
  const player = session.rounds.length > 0 ? new Player(reelOf(session)) : undefined;
  const replay = section(
    'Replay',
    player?.node ?? element('p', {}, session.rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS),
  );

  const alive = table(
    'Table of the living',
    ['Character', 'Hit points'],
    aliveIn(record).map(({ name, hp }) => [name, hp]),
  );
  const fallen = scrollBox(
    'List of deaths',
    'deaths',
    element(
      'ol',
      {},
      deaths.map((death) => element('li', {}, death)),
    ),
  );
  const cards = session.characters.map((character) => card(character.name, describeCharacter(character)));
  root.replaceChildren(
    element(
      'div',
      { class: 'columns' },
      section('Who is alive', element('p', { class: 'verdict' }, `🏆 ${verdict.join(' ')}`), alive),
      section(
        'Deaths',
        deaths.length > 0
          ? fallen
          : element('p', {}, session.rulesChanged ? SESSION_RULES_CHANGED : 'Nobody died.'),
      ),
    ),
    replay,
    section('Characters', element('ul', { class: 'cards' }, cards)),
  );

  stepWithArrowKeys(() => player, signal);
  signal.addEventListener('abort', () => player?.dispose());
  followAddress(({ round }) => {
    player?.pause();
    player?.show(round ?? 1);
    if (round !== undefined) replay.scrollIntoView({ block: 'nearest' });
  }, signal);
}
