// One creature's turn, and the legendary actions after it.
import { afflict, endAfflictions } from './afflictions.js';
import { chooseMove, isReady, worthOf } from './choose.js';
import type { Combatant } from './combatant.js';
import { CONDITION_NAMES, conditionBits, Status, statusOf } from './conditions.js';
import { isUp } from './creature.js';
import type { Affliction } from './effects.js';
import { type ActiveAffliction, type Battlefield, eventAbout } from './field.js';
import { makeDeathSave } from './hit-points.js';
import type { ReadyMove } from './moves.js';
import { hurt, tellOfOutcome } from './outcomes.js';
import { isSaved, rollSave } from './saves.js';
import { burst, canAct, fallenTeammate, useMove } from './use-move.js';

const ROUNDS_IN_A_MINUTE = 10;

const MOMENTS = {
  start: { ofSource: 'source starts', ofTarget: 'target starts' },
  end: { ofSource: 'source ends', ofTarget: 'target ends' },
} satisfies Record<string, Record<string, Affliction['until']>>;

/** "Its next turn" is never the one in which the affliction began. */
function expire(
  field: Battlefield,
  fighter: Combatant,
  { ofSource, ofTarget }: (typeof MOMENTS)['start' | 'end'],
): void {
  endAfflictions(field, ({ affliction, source, target, turn, round }) => {
    const { until } = affliction;
    if (until === 'minute') return source === fighter && field.round >= round + ROUNDS_IN_A_MINUTE;
    return (
      turn !== field.turn &&
      ((until === ofSource && source === fighter) || (until === ofTarget && target === fighter))
    );
  });
}

/** One effect does not add up, though two creatures have caused it. */
function takeLastingDamage(field: Battlefield, fighter: Combatant): void {
  const { afflictions } = field;
  for (const active of afflictions) {
    const { affliction, source, target, move, name } = active;
    if (target !== fighter || affliction.damage.length === 0 || !isUp(fighter.hp)) continue;
    const first = afflictions.find((other) => other.target === fighter && other.affliction === affliction);
    if (first === active) hurt(field, { user: source, move, name }, fighter, affliction.damage);
  }
  if (field.bursting.length > 0) burst(field);
}

function repeatSave(field: Battlefield, active: ActiveAffliction): void {
  const { affliction, target, move } = active;
  const save = affliction.stored.repeatSave;
  if (!save) return;
  const danger = {
    save,
    isSpell: move.spellLevel >= 0,
    conditionBits: affliction.conditionBits,
    isSerious: true,
  };
  const roll = rollSave(field, target, danger);
  const hasSaved = isSaved(field, target, danger, roll);
  if (affliction.worsens)
    tellOfOutcome(field, { user: active.source, move, name: active.name }, target, { save, roll, hasSaved });
  const first = move.effects.at(0)?.outcomes.at(0)?.save;
  if (hasSaved && first?.grantsImmunity) target.immuneTo.push(first);
  if (!hasSaved && affliction.worsens) afflict(field, affliction.worsens, active);
  if (hasSaved || affliction.worsens) endAfflictions(field, (other) => other === active, hasSaved);
}

function regenerate(field: Battlefield, fighter: Combatant): void {
  for (const trait of fighter.profile.traits.regain) {
    const amount = Math.min(trait.rule.regain?.(trait, fighter) ?? 0, fighter.maxHp - fighter.hp);
    fighter.hp += amount;
    if (amount > 0)
      field.emit?.({ kind: 'regenerates', ...eventAbout(fighter, fighter, trait.name), amount });
  }
}

function recharge(field: Battlefield, fighter: Combatant): void {
  const { limits } = fighter.profile;
  for (let pool = 0; pool < limits.length; pool++) {
    if (fighter.usesLeft[pool] > 0) continue;
    const { name, uses, recharge: least, isPerRound } = limits[pool];
    if (isPerRound) fighter.usesLeft[pool] = uses;
    if (least === undefined || field.dice.roll(6) < least) continue;
    fighter.usesLeft[pool] = uses;
    field.emit?.({ kind: 'recharges', ...eventAbout(fighter, fighter, name) });
  }
}

function firstReady(fighter: Combatant, moves: ReadyMove[]): ReadyMove | undefined {
  for (let at = 0; at < moves.length; at++) if (isReady(fighter, moves[at])) return moves[at];
  return undefined;
}

/** Gets a fallen teammate up, if it can. Returns what that cost. */
function rescue(field: Battlefield, fighter: Combatant): ReadyMove['cost'] | undefined {
  const { team, profile } = fighter;
  if (field.upInTeam[team] === field.teams[team].members.length) return undefined;
  field.work += field.fighters.length;
  const move = firstReady(fighter, profile.moves.rescue);
  if (!move || !fallenTeammate(field, fighter)) return undefined;
  useMove(field, fighter, move);
  return move.cost;
}

function chooseAction(field: Battlefield, fighter: Combatant): ReadyMove | undefined {
  const { moves, fallback } = fighter.profile;
  const forced = firstReady(fighter, moves.forced);
  if (forced) return forced;
  return moves.action.length === 1 && fallback
    ? fallback
    : (chooseMove(field, fighter, moves.action) ?? fallback);
}

/** A bonus action that strengthens its user, such as a rage, comes before the action. Any other comes after it. */
function takeBonusAction(field: Battlefield, fighter: Combatant, isEarly: boolean): void {
  if (
    !fighter.hasBonusAction ||
    field.teamsUp < 2 ||
    !canAct(fighter) ||
    fighter.status & Status.MakesOneAttack
  )
    return;
  const move = chooseMove(field, fighter, fighter.profile.moves.bonus);
  if (!move || (isEarly && move.effects.at(0)?.kind !== 'boon')) return;
  fighter.hasBonusAction = false;
  useMove(field, fighter, move);
}

/** `lasting` is what a spell that was already going lets it do. One that it has just cast waits a turn. */
function takeFreeActions(field: Battlefield, fighter: Combatant, lasting: ReadyMove | undefined): void {
  for (const move of fighter.profile.moves.free) {
    if (field.teamsUp < 2 || !canAct(fighter) || (move.isRepeat && move !== lasting)) continue;
    if (isReady(fighter, move) && worthOf(field, fighter, move) > 0) useMove(field, fighter, move);
  }
}

function act(field: Battlefield, fighter: Combatant): void {
  const { moves, hasRecharges } = fighter.profile;
  const spent = moves.rescue.length > 0 ? rescue(field, fighter) : undefined;
  const lasting = fighter.concentration?.repeat;
  if (spent === 'bonus') fighter.hasBonusAction = false;
  if (hasRecharges) recharge(field, fighter);
  if (moves.bonus.length > 0) takeBonusAction(field, fighter, true);
  const action = spent === 'action' ? undefined : chooseAction(field, fighter);
  if (action) useMove(field, fighter, action);
  if (moves.free.length > 0) takeFreeActions(field, fighter, lasting);
  if (moves.bonus.length > 0) takeBonusAction(field, fighter, false);
}

function loseTurn(field: Battlefield, fighter: Combatant): void {
  if (fighter.profile.hasRecharges) recharge(field, fighter);
  if (!field.emit) return;
  const condition = CONDITION_NAMES.find(
    (name) => statusOf([name]) & Status.LosesTurns && conditionBits([name]) & fighter.conditionBits,
  );
  if (condition) field.emit({ kind: 'loses turn', ...eventAbout(fighter, fighter, ''), condition });
}

function takeLegendaryActions(field: Battlefield, after: Combatant): void {
  field.work += field.legends.length;
  for (const legend of field.legends) {
    if (legend.team === after.team || legend.legendaryLeft === 0 || field.teamsUp < 2 || !canAct(legend))
      continue;
    const move = chooseMove(field, legend, legend.profile.moves.legendary);
    if (!move) continue;
    legend.legendaryLeft -= move.legendaryCost;
    useMove(field, legend, move);
    legend.hasSpentSlot = false;
  }
}

function takeOwnTurn(field: Battlefield, fighter: Combatant): void {
  fighter.turnsTaken++;
  fighter.hasReaction = true;
  fighter.hasBonusAction = true;
  fighter.armorBonus = 0;
  fighter.legendaryLeft = fighter.profile.legendaryUses;
  if (fighter.conditionBits !== 0) takeLastingDamage(field, fighter);
  if (!isUp(fighter.hp) || field.teamsUp < 2) return;
  if (fighter.profile.traits.regain.length > 0) regenerate(field, fighter);
  fighter.typesTaken = 0;
  if (fighter.status & Status.LosesTurns) loseTurn(field, fighter);
  else if (fighter.profile.onlyAction) useMove(field, fighter, fighter.profile.onlyAction);
  else act(field, fighter);
  fighter.hasSpentSlot = false;
}

function endTurn(field: Battlefield, fighter: Combatant): void {
  expire(field, fighter, MOMENTS.end);
  for (const active of field.afflictions) if (active.target === fighter) repeatSave(field, active);
}

export function playTurn(field: Battlefield, fighter: Combatant): void {
  if (!isUp(fighter.hp) && !fighter.profile.isHero && field.afflictions.length === 0) return;
  field.turn++;
  field.acting = fighter.position;
  if (field.afflictions.length > 0) expire(field, fighter, MOMENTS.start);
  if (!isUp(fighter.hp) && fighter.profile.isHero) makeDeathSave(field, fighter);
  const isActive = isUp(fighter.hp);
  if (isActive) {
    field.work += 10;
    takeOwnTurn(field, fighter);
  }
  field.acting = -1;
  if (field.teamsUp < 2) return;
  if (field.afflictions.length > 0) endTurn(field, fighter);
  if (isActive && field.legends.length > 0) takeLegendaryActions(field, fighter);
}
