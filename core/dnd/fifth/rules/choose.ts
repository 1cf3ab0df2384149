// Which of its actions a creature takes: the ready one that is worth most against the foes who are up.
import type { Combatant, Profile } from './combatant.js';
import { CONDITIONS, Status } from './conditions.js';
import { isUp } from './creature.js';
import { expectationOf, TURNS_AHEAD, worthAgainst, worthOfDrop } from './expectation.js';
import type { Battlefield } from './field.js';
import type { ReadyEffect, ReadyMove } from './moves.js';
import { mostCaught } from './targets.js';

/** How often a lasting spell is expected to act again, if that takes no action. */
const REPEATS_AHEAD = 1;

export function isReady(user: Combatant, move: ReadyMove): boolean {
  if (move.pool >= 0 && user.usesLeft[move.pool] === 0) return false;
  if (move.slot > 0 && (user.slotsLeft[move.slot] === 0 || user.hasSpentSlot)) return false;
  if (move.needsBloodied && !user.isBloodied) return false;
  if (move.isRepeat) return user.concentration?.repeat === move;
  if (move.cost === 'legendary' && move.legendaryCost > user.legendaryLeft) return false;
  return !move.needsConcentration || user.concentration === undefined;
}

function boonShare({ outcomes }: ReadyEffect): number {
  return CONDITIONS[outcomes[0].afflictions[0].stored.conditions[0]].worth * TURNS_AHEAD;
}

function worthOfEffect(field: Battlefield, user: Combatant, effect: ReadyEffect): number {
  if (effect.kind === 'heal') return user.isBloodied ? effect.damage[0].mean : 0;
  if (effect.kind === 'boon') {
    if (user.conditionBits & effect.outcomes[0].conditionBits) return 0;
    return boonShare(effect) * user.profile.usualDamage * Math.min(effect.targets, field.upInTeam[user.team]);
  }
  const fighters = field.foesByTeam[user.team];
  const foes = field.foesOf(user);
  let sum = 0;
  let hurt = 0;
  for (let at = 0; at < fighters.length; at++) {
    const other = fighters[at];
    if (!isUp(other.hp) || other.status & Status.IsOutOfReach) continue;
    const worth = worthAgainst(effect, other, foes);
    sum += worth;
    if (worth > 0) hurt++;
  }
  field.work += 6 * fighters.length;
  return hurt === 0 ? 0 : (sum / hurt) * Math.min(hurt, mostCaught(effect, foes));
}

function bestOfStep(field: Battlefield, user: Combatant, choices: ReadyMove[]): number {
  let best = 0;
  for (let at = 0; at < choices.length; at++) {
    const move = choices[at];
    if (move.bestCase <= best) break;
    if (isReady(user, move)) best = Math.max(best, worthOf(field, user, move));
  }
  return best;
}

export function worthOf(field: Battlefield, user: Combatant, move: ReadyMove): number {
  const { effects, steps, repeat } = move;
  let worth = 0;
  for (let at = 0; at < effects.length; at++) worth += worthOfEffect(field, user, effects[at]);
  const taken = user.status & Status.MakesOneAttack ? Math.min(1, steps.length) : steps.length;
  let ofStep = 0;
  for (let step = 0; step < taken; step++) {
    if (step === 0 || steps[step] !== steps[step - 1]) ofStep = bestOfStep(field, user, steps[step]);
    worth += ofStep;
  }
  if (repeat && repeat.cost !== 'action') worth += REPEATS_AHEAD * worthOf(field, user, repeat);
  return worth / move.legendaryCost;
}

/** `moves` must have been ranked. Undefined if none is ready and worth anything. */
export function chooseMove(field: Battlefield, user: Combatant, moves: ReadyMove[]): ReadyMove | undefined {
  let best: ReadyMove | undefined;
  let bestWorth = 0;
  for (let at = 0; at < moves.length && moves[at].bestCase > bestWorth; at++) {
    const move = moves[at];
    field.work++;
    if (!isReady(user, move)) continue;
    const worth = worthOf(field, user, move);
    if (worth <= bestWorth) continue;
    best = move;
    bestWorth = worth;
  }
  return best;
}

interface Opposition {
  profiles: Profile[];
  count: number;
}

function bestCaseOfEffect(effect: ReadyEffect, own: Profile, foes: Opposition): number {
  if (effect.kind === 'heal') return effect.damage[0].mean;
  if (effect.kind === 'boon') return boonShare(effect) * own.usualDamage * effect.targets;
  const hpAtMost = effect.outcomes.at(-1)?.hpAtMost ?? Infinity;
  const against = foes.profiles.map((foe) => {
    const { damage, control, chanceToDrop } = expectationOf(effect, foe);
    return damage + control + chanceToDrop * worthOfDrop(Math.min(hpAtMost, foe.statistics.maxHp), foe);
  });
  return Math.max(0, ...against) * Math.min(foes.count, mostCaught(effect, foes.count));
}

/** Sorts moves by the most that each can be worth. Equals keep their order, so the lowest slot comes first. */
function rank(moves: ReadyMove[], own: Profile, foes: Opposition): void {
  for (const move of moves.filter(({ bestCase }) => bestCase === Infinity)) {
    const repeats = move.repeat ? [move.repeat] : [];
    for (const choices of [...move.steps, repeats]) rank(choices, own, foes);
    const parts = [
      ...move.effects.map((effect) => bestCaseOfEffect(effect, own, foes)),
      ...move.steps.map((choices) => choices.at(0)?.bestCase ?? 0),
      ...repeats.map(({ cost, bestCase }) => (cost === 'action' ? 0 : REPEATS_AHEAD * bestCase)),
    ];
    move.bestCase = parts.reduce((sum, part) => sum + part, 0) / move.legendaryCost;
  }
  moves.sort((x, y) => y.bestCase - x.bestCase);
}

function hasChoices({ moves }: Profile): boolean {
  const { action, bonus, free, legendary } = moves;
  const isOneWay = action.length === 1 && action[0].steps.every(({ length }) => length === 1);
  return !isOneWay || bonus.length + free.length + legendary.length > 0;
}

/** Call this once, before the first fight. */
export function rankMoves({ fighters }: Battlefield): void {
  for (const own of new Set(fighters.map(({ profile }) => profile).filter(hasChoices))) {
    const teams = new Set(fighters.filter(({ profile }) => profile === own).map(({ team }) => team));
    const foes = fighters.filter(({ team }) => teams.size > 1 || !teams.has(team));
    const opposition = { profiles: [...new Set(foes.map(({ profile }) => profile))], count: foes.length };
    const { action, bonus, free, legendary } = own.moves;
    for (const moves of [action, bonus, free, legendary]) rank(moves, own, opposition);
  }
}
