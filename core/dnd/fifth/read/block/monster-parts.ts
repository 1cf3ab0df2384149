// A monster's actions and traits, as its entries are read one by one.
import { NUMBER, numberFrom } from '../../../../text/number-words.js';
import type { Caster } from '../../data/spell.js';
import {
  castableSpell,
  REACTION_SPELLS,
  reactionSpell,
  type SpellPayment,
  SPELLS,
} from '../../data/spells.js';
import type {
  ActionCost,
  CreatureAction,
  LeftOut,
  Statistics,
  Trait,
  UseLimit,
} from '../../rules/creature.js';
import type { AttackEffect, Outcome } from '../../rules/effects.js';
import { atLevel } from '../../rules/upcast.js';
import type { ReadEffect } from './attack-text.js';
import type { BlockEntry } from './entries.js';
import type { AttackReach } from './multiattack-grammar.js';
import { tokensIn, Vocabulary } from './multiattack-tokens.js';
import type { BlockNumbers } from './numbers.js';
import { casterIn, type ListedSpell, spellAtStart } from './spell-text.js';
import { isNeverUsed, sideEffectsIn } from './threats.js';

const HEADS = new RegExp(`\\b(?:has|with) (${NUMBER}) heads\\b`);
const ONCE_A_DAY = /can['’]?t (?:make|use) this \w+ again until it finishes a/i;
const ONCE_A_ROUND = /can't take this action again until the start/i;

export function limitOf({ limit, text }: BlockEntry): UseLimit | undefined {
  const recharge = /Recharges? ?(?:on (?:a )?)?([1-6])(?!\d)/i.exec(limit)?.[1];
  if (recharge) return { uses: 1, recharge: Number(recharge) };
  const uses = /([1-9]) ?(?:\/|per) ?(?:day|rest|short|long|week|hour)/i.exec(limit)?.[1];
  if (uses || /recharge/i.test(limit)) return { uses: Number(uses ?? 1) };
  if (ONCE_A_DAY.test(text)) return { uses: 1 };
  return ONCE_A_ROUND.test(text.replaceAll('’', "'")) ? { uses: 1, isPerRound: true } : undefined;
}

/** What an entry costs, by where it stands. */
export function paymentOf(
  entry: BlockEntry,
  cost: ActionCost,
): Pick<CreatureAction, 'cost' | 'legendaryCost' | 'limit' | 'needsBloodied'> {
  const needsBloodied =
    /bloodied/i.test(entry.limit) || /^(?:If|While) [^,.]{0,30}bloodied/i.test(entry.text);
  const limit = limitOf(entry);
  const legendaryCost = Number(/([2-5]) Actions/i.exec(entry.limit)?.[1] ?? 1);
  return {
    cost,
    ...(cost === 'legendary' && legendaryCost > 1 && { legendaryCost }),
    ...(limit && { limit }),
    ...(needsBloodied && { needsBloodied }),
  };
}

export function outcomesIn({ effects = [] }: CreatureAction): Outcome[] {
  return effects.flatMap((effect) => {
    if (effect.kind === 'attack') return [effect, ...(effect.onHit ?? [])];
    return effect.kind === 'harm' ? [effect] : [];
  });
}

export function doesDamage(action: CreatureAction): boolean {
  return outcomesIn(action).some(
    ({ damage = [], afflictions = [] }) => damage.length > 0 || afflictions.some((one) => one.damage),
  );
}

export class MonsterParts {
  readonly actions: CreatureAction[] = [];
  readonly traits: Trait[] = [];
  readonly mismatches = new Set<string>();
  readonly vocabulary = new Vocabulary();
  readonly attacks: Record<AttackReach, number[]> = { melee: [], ranged: [], any: [] };
  readonly own: Pick<Statistics, 'hasMagicWeapons' | 'ignoresSpellsUpTo' | 'slots'> = {};
  /** How each of its spells is paid for, modelled or not, by its name in lower case. */
  readonly payments = new Map<string, SpellPayment>();
  /** The spells that have a paragraph of their own, which is read in place of the table's entry. */
  readonly writtenOut = new Set<string>();
  readonly caster: Caster;
  readonly heads: number | undefined;
  private readonly omissions = new Map<string, LeftOut>();

  constructor(
    entries: BlockEntry[],
    readonly numbers: BlockNumbers,
  ) {
    const casting = entries.find(({ name, text }) => /spellcasting/i.test(name) && !/coven/i.test(text));
    this.caster = casterIn(casting?.text ?? '', numbers);
    const heads = entries.map(({ text }) => HEADS.exec(text)?.[1]).find(Boolean);
    this.heads = heads === undefined ? undefined : numberFrom(heads);
  }

  /** Threats first. */
  get leftOut(): LeftOut[] {
    return [...this.omissions.values()].sort((x, y) => Number(y.isThreat ?? 0) - Number(x.isThreat ?? 0));
  }

  leaveOut(name: string, isThreat: boolean): void {
    if (isThreat || !this.omissions.has(name))
      this.omissions.set(name, { name, ...(isThreat && { isThreat }) });
  }

  add(action: CreatureAction): number {
    return this.actions.push(action) - 1;
  }

  attacksAt(positions: number[]): AttackEffect[] {
    return positions
      .flatMap((at) => this.actions[at].effects ?? [])
      .filter((effect) => effect.kind === 'attack');
  }

  attacksNamed(words: string): AttackEffect[] {
    const tokens = tokensIn(words.toLowerCase(), this.vocabulary);
    return this.attacksAt(tokens.flatMap((token) => (token.kind === 'name' ? token.actions : [])));
  }

  /** Lets a Multiattack name a spell of its list. */
  addWordFor(spell: string): void {
    const name = spellAtStart(spell)?.name;
    this.vocabulary.add(
      spell,
      [...this.actions.keys()].filter((at) => this.actions[at].name === name),
    );
  }

  /** Takes note of what a reading of that entry left unread. */
  account(entry: BlockEntry, { effect, isPartial, mismatches }: ReadEffect<unknown>): void {
    const isThreat = isPartial && !isNeverUsed(entry);
    if (!effect || isPartial) this.leaveOut(effect ? `part of ${entry.name}` : entry.name, isThreat);
    else for (const sideEffect of sideEffectsIn(entry)) this.leaveOut(sideEffect, false);
    for (const mismatch of mismatches) this.mismatches.add(mismatch);
  }

  /** Returns the action that it became, if it became one. */
  addSpell(
    { name, standing, level, payment }: ListedSpell,
    caster: Caster,
    change: Partial<CreatureAction> = {},
  ): number[] {
    this.payments.set(name.toLowerCase(), payment);
    if (this.writtenOut.has(name) && change.cost === undefined) return [];
    if (standing !== 'modelled') {
      this.leaveOut(name, standing === 'unknown');
      return [];
    }
    if (name in REACTION_SPELLS) {
      this.traits.push(reactionSpell(name, caster, payment));
      return [];
    }
    const { lacks } = SPELLS[name];
    if (lacks) this.leaveOut(`${lacks} in ${name}`, true);
    return [this.add({ ...atLevel(castableSpell(name, caster, payment), level ?? 0), ...change })];
  }
}
