// A fight's log and its ending.
import { count } from '../../text/words.js';
import type { PartyAction, Participant, SessionEnding } from '../replay.js';
import { narrateTeams } from '../sheet/sides.js';
import { groupsOf } from '../sheet/teams.js';
import { narrateFightEvent } from './narrate-event.js';
import { isUp } from './rules/creature.js';
import type { FightEvent } from './rules/events.js';
import { MAX_FIGHT_ROUNDS } from './rules/fight.js';

export const FIFTH_EDITION_RULES = 'Fifth-edition rules (5e).';

export interface FightAction extends PartyAction {
  event: FightEvent;
}

export function narrateFall({ actor, target }: PartyAction, creatures: Participant[]): string {
  return `${creatures[target].name} goes down, dropped by ${creatures[actor].name}`;
}

/** A sentence for the action, and one more if its target falls. */
export function narrateFightAction(
  action: FightAction,
  creatures: Participant[],
  standsAlone: boolean,
): string[] {
  const names = { actor: creatures[action.actor].name, target: creatures[action.target].name };
  return [
    narrateFightEvent(action.event, names, standsAlone),
    ...(action.falls ? [`${narrateFall(action, creatures)}.`] : []),
  ];
}

/** The fight's plain log, in one piece a round. */
export function* narrateFightRounds(creatures: Participant[], rounds: FightAction[][]): Generator<string> {
  const hp = creatures.map((creature) => creature.hp);
  const groups = groupsOf(creatures);
  for (const [index, actions] of rounds.entries()) {
    for (const { target, targetHp } of actions) hp[target] = targetHp;
    const standing = groups.map(({ name, members }) => {
      const up = members.filter((at) => isUp(hp[at])).map((at) => `${creatures[at].name}: ${hp[at]}`);
      return `Hit Points${name ? ` (${name})` : ''}:   ${up.join('   ') || 'all down'}`;
    });
    const lines = actions.flatMap((action) => narrateFightAction(action, creatures, false));
    yield `${[`Round ${index + 1}`, ...lines, ...standing].join('\n')}\n`;
  }
}

function verdictAmong(
  creatures: Participant[],
  up: number[],
  hp: number[],
): { verdict: string; hasWinner: boolean } {
  if (up.length === 0) return { verdict: 'Nobody is left standing.', hasWinner: false };
  if (up.length > 1)
    return { verdict: `Nobody has won, and ${up.length} are still standing.`, hasWinner: false };
  return {
    verdict: `${creatures[up[0]].name} wins, the last one standing, with ${count(hp[up[0]], 'hit point')}.`,
    hasWinner: true,
  };
}

export function narrateFightEnding(
  creatures: Participant[],
  rounds: FightAction[][],
  hp: number[],
): SessionEnding {
  const up = [...creatures.keys()].filter((at) => isUp(hp[at])).sort((x, y) => hp[y] - hp[x]);
  const { verdict, hasWinner } =
    narrateTeams(creatures, (at) => isUp(hp[at])) ?? verdictAmong(creatures, up, hp);
  const actions = rounds.flat();
  const dead = new Set(actions.filter(({ look }) => look === 'death').map(({ target }) => target));
  const ranOut = !hasWinner && up.length > 0 && rounds.length > 0;
  return {
    verdict: [verdict, ...(ranOut ? [`The fight stopped after ${MAX_FIGHT_ROUNDS} rounds.`] : [])],
    hasWinner,
    survivors: up.map(
      (at) =>
        `${creatures[at].name}${creatures[at].team ? ` (${creatures[at].team})` : ''}: ${count(hp[at], 'hit point')}`,
    ),
    deaths: actions
      .filter(({ kills }) => kills)
      .map((action) => `${narrateFall(action, creatures)}${dead.has(action.target) ? ', and dies' : ''}`),
  };
}
