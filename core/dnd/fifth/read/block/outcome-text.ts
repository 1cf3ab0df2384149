// What a hit or a failed save does, sentence by sentence. A sentence that does harm and is not understood makes the reading partial.
import { type Condition, Status, statusOf } from '../../rules/conditions.js';
import type { DamagePart, Outcome, SavingThrow } from '../../rules/effects.js';
import { asksForHold, clausesOf, usuallyHolds } from './clauses.js';
import { afflictionsFrom, conditionsGivenIn, REPEATS_SAVE } from './condition-text.js';
import { damagePhrases, firstRun } from './damage-text.js';
import { FORCES_SAVE } from './save-text.js';

/** The 2024 layout's labels each start a sentence, though some pages drop their colons. */
export function sentencesIn(text: string): string[] {
  return text
    .replace(/\b(First|Second) Failure:?/g, '$1 Failure:')
    .split(/(?<=[.!]["”)]?) (?=[A-Z])/)
    .filter(Boolean);
}

const CHARGES = /move[ds]? (?:at least )?\d+\+? ?f/;
const THRESHOLD = /has (\d{1,3}) (?:or fewer )?(?:hit points|hp)/;
const ON_SUCCESS =
  /^(?:success:|failure or success|on a success|with a successful|if [^,.]{0,40}(?:succeeds|is successful|saves)\b|(?:an?|any|each) \w+ that (?:succeeds|saves|makes a succ))/;
const ON_SECOND_FAILURE =
  /^(?:second failure|on a (?:second )?fail|if (?:it|the \w+) fails|if (?:that|the second) sav)/;
/** "It repeats the saving throw, becoming petrified on a failure". */
const WORSENS = /\b(?:becoming|falling) \w+ on a fail/;
/** What no fight without a map, a calendar or a corpse brings about. */
const NEVER_HAPPENS =
  /\b(?:object|underwater|hours|days|minutes unless|for every \d+|damage or more|slain|killed|dies|reduce[sd][^.]{0,30} to 0|0 hit points|regurgitate|escape from|can (?:also )?be (?:attacked|damaged)|ac \d+|long rest)\b/;
/** What a failed save may do that changes nothing here. */
const HARMLESS =
  /curs|diseas|push|pull|speed|deafen|maximum|lycanthrop|knows|object|weapon|reactions|\bages\b|moved|dragged|drops? (?:an|one|what)/i;
const EACH_TURN =
  /at the (?:start|end|beginning) of (?:each|every|its|their|the)|\bongoing\b|(?:per|each|every) (?:round|turn)/;
const CONTROLS = /\bcontrol|\bobeys?\b|as an ally|commands/;

/** A sentence about a rarer result, or about what comes after the fight. */
const ASIDE =
  /^(?:failure by|instead of|in lieu|on a critical|(?:structures|(?:unattended )?objects) (?!and creatures)|(?:each|every|any) other |.*\bother than the (?:original )?target|(?:an?|any) \w+ (?:that is |who is )?(?:slain|reduced|dropped|killed|dies))|\b(?:every|each) (?:\d+[ -])?(?:hour|minutes|day)/;

/** All that follows is about another way to use the action. */
const OTHER_USE = /^in lieu of/;

function doesHarm(clause: string): boolean {
  return damagePhrases(clause).length > 0 || (statusOf(conditionsGivenIn(clause)) & Status.LosesTurns) !== 0;
}

/** What a run of sentences has said so far. */
class Gathered {
  damage: DamagePart[] = [];
  readonly lasting: DamagePart[] = [];
  readonly conditions: Condition[] = [];
  readonly worse: Condition[] = [];
  readonly mismatches: string[] = [];
  readonly said: string[] = [];
  drops: Outcome['drops'];
  hpAtMost: number | undefined;
  when: Outcome['when'];
  isPartial = false;
  /** What a sentence that was passed over would have given. Later sentences about it are passed over too. */
  private readonly withheld: Condition[] = [];
  private hasStopped = false;

  addDamage(clause: string): void {
    const phrases = damagePhrases(clause).filter(
      ({ end }) => !/^ (?:for every|or more|to (?:any )?obj)/.test(clause.slice(end)),
    );
    const turnAt = clause.search(EACH_TURN);
    const isLasting = ({ start, end }: (typeof phrases)[number]): boolean =>
      turnAt !== -1 &&
      (turnAt < start
        ? !/sav/.test(clause.slice(turnAt, start))
        : (/^(?: \w+){0,8}? ?$/.test(clause.slice(end, turnAt)) &&
            !/ and /.test(clause.slice(end, turnAt))) ||
          turnAt < end);
    const atOnce = phrases.filter((phrase) => !isLasting(phrase));
    const run = this.damage.length === 0 ? firstRun(clause, atOnce) : [];
    if (this.lasting.length === 0)
      this.lasting.push(
        ...phrases
          .filter(isLasting)
          .slice(0, 2)
          .map(({ part }) => part),
      );
    if (run.length > 0) this.damage = run.map(({ part }) => part);
    this.mismatches.push(...run.flatMap(({ mismatch }) => mismatch ?? []));
    const unread = atOnce
      .slice(run.length)
      .filter(({ start }) => !/\b(?:or|half|instead)\b[^.]{0,20}$/.test(clause.slice(0, start)));
    if (unread.length > 0) this.isPartial = true;
  }

  addSentence(sentence: string): void {
    const isAboutWithheld = this.withheld.some(
      (name) => !this.conditions.includes(name) && sentence.includes(name),
    );
    if (this.hasStopped || isAboutWithheld) return;
    const { premise, clause, doubtful } = clausesOf(sentence);
    const given = conditionsGivenIn(clause);
    if (doesHarm(doubtful) && !NEVER_HAPPENS.test(sentence)) this.isPartial = true;
    if (
      ON_SECOND_FAILURE.test(sentence) &&
      !/ by \d/.test(premise) &&
      this.said.some((one) => REPEATS_SAVE.test(one))
    ) {
      this.worse.push(...given.slice(0, 1));
      return;
    }
    const worse = WORSENS.test(sentence) && REPEATS_SAVE.test(sentence) ? given.at(0) : undefined;
    if (worse && this.conditions.length > 0) {
      this.worse.push(worse);
      this.said.push(sentence);
      return;
    }
    const threshold = THRESHOLD.exec(premise)?.[1];
    const isHeld = asksForHold(premise) && this.said.length === 0;
    if (
      !(threshold !== undefined || isHeld || usuallyHolds(premise, this.conditions)) ||
      ASIDE.test(sentence)
    ) {
      this.withheld.push(...given);
      this.hasStopped = OTHER_USE.test(sentence);
      this.isPartial ||= this.hasStopped || given.includes('swallowed');
      const followsUnread = premise.startsWith('while');
      if (doesHarm(clause) && !followsUnread && !NEVER_HAPPENS.test(sentence)) this.isPartial = true;
      // It may still say how a condition ends.
      if (/takes (?:any )?damage/.test(premise)) this.said.push(sentence.replace(REPEATS_SAVE, ''));
      return;
    }
    if (isHeld) this.when = 'target is held';
    if (threshold) this.hpAtMost = Number(threshold);
    if (CHARGES.test(premise)) this.when = 'charging';
    this.said.push(sentence);
    this.conditions.push(...given);
    this.addDamage(clause);
    if (
      /\b(?:or|it|target|creature) dies?(?:[.,]|$| instantly| and)/.test(clause) &&
      !/\b(?:if|until|when)\b/.test(clause)
    )
      this.drops = 'dead';
    else if (
      /\b(?:or|it|target|creature) (?:drops?|be reduced|is reduced) to 0 hit/.test(clause) &&
      !/\b(?:if|until|when)\b/.test(clause)
    )
      this.drops = 'down';
  }
}

export interface ReadOutcome {
  /** Undefined if the text does nothing that a fight uses. */
  outcome: Outcome | undefined;
  /** It does harm beyond that. */
  isPartial: boolean;
  mismatches: string[];
}

export function readOutcome(text: string, save?: SavingThrow): ReadOutcome {
  const gathered = new Gathered();
  const [usual, ...badly] = text.replaceAll('’', "'").split(/(?=Failure by \d)/);
  const sentences = [
    ...sentencesIn(usual.split(/(?<!or )Success ?:/)[0]),
    ...badly.map((part) => part.replaceAll('. ', ', ')),
  ];
  for (const sentence of sentences.map((one) => one.toLowerCase())) {
    if (!ON_SUCCESS.test(sentence)) gathered.addSentence(sentence);
    else if (!save?.halves && doesHarm(sentence)) gathered.isPartial = true;
  }

  const { damage, drops, hpAtMost, when, worse, mismatches } = gathered;
  const said = gathered.said.join(' ');
  const isChoice = /one of the following/i.test(text);
  const given = isChoice ? gathered.conditions.slice(0, 1) : gathered.conditions;
  const afflictions = afflictionsFrom(given, { text: said, save, damage: gathered.lasting });
  const last = afflictions.at(-1);
  if (last?.repeatSave && worse.length > 0) {
    const second = text.toLowerCase().slice(text.toLowerCase().lastIndexOf(worse[0]));
    last.worsens = afflictionsFrom(worse, { text: second, save, damage: [] }).at(0);
    delete last.endsOnDamage;
  }
  const isEmpty = damage.length + afflictions.length === 0 && !drops;
  const isUnknown = isEmpty && save !== undefined && !HARMLESS.test(text);
  const isUnread = save === undefined && FORCES_SAVE.test(said) && !HARMLESS.test(text);
  const controls =
    gathered.conditions.includes('charmed') && CONTROLS.test(said.replace(/isn't under[^,.]*/, ''));
  const outcome: Outcome = {
    ...(save && { save }),
    ...(damage.length > 0 && { damage }),
    ...(afflictions.length > 0 && { afflictions }),
    ...(drops && { drops }),
    ...(hpAtMost !== undefined && { hpAtMost }),
    ...(when && { when }),
  };
  return {
    outcome: isEmpty ? undefined : outcome,
    isPartial:
      gathered.isPartial || isUnknown || isUnread || controls || isChoice || /\bsummons\b/.test(text),
    mismatches,
  };
}
