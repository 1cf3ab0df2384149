// Makes an encounter of its creatures' sources: their copies, names and teams.
import { MAX_CHARACTERS } from '../../../limits.js';
import { nameKey } from '../../../text/name-key.js';
import type { Findings } from '../../../text/problems.js';
import { lengthFault } from '../../../text/values.js';
import { count, listInWords, quote } from '../../../text/words.js';
import { noteHealingMove } from '../../sheet/healing-moves.js';
import { speller } from '../../sheet/rows.js';
import { doubtAboutSides } from '../../sheet/sides.js';
import type { Copies } from '../../sheet/teams.js';
import { type Creature, type Encounter, isPlainRow, type Statistics } from '../rules/creature.js';
import { StatisticsList } from '../rules/plain-row.js';
import { MONSTERS, PARTY } from './named.js';
import type { CreatureSource } from './source.js';

/** In all different heroes and monsters together. Each is weighed against each foe, so this bounds the work. */
const MAX_ACTIONS = 3000;

function faultOf(
  { name, copies = 1, statistics, hp = statistics.maxHp }: CreatureSource,
  total: number,
): string | undefined {
  if (hp < 1) return `${name} has 0 hit points, and so would start down. Write 1 or more`;
  if (copies < 1) return `${name} has a count of 0. Write 1 or more, like "${name} x3"`;
  if (total + copies > MAX_CHARACTERS)
    return `With ${name}, the file is over the limit of ${count(MAX_CHARACTERS, 'creature')}. Lower a count`;
  const names = [copies > 1 ? `${name} ${copies}` : name, ...statistics.actions.map((action) => action.name)];
  return names.map((one) => lengthFault(one, 'The name')).find(Boolean);
}

/** Threats come first in it. */
function leftOutSentence({
  name,
  statistics: { leftOut = [], isMonster },
}: CreatureSource): string | undefined {
  return isMonster && leftOut.length > 0
    ? `${name} fights without ${listInWords(leftOut.map((one) => one.name))}.`
    : undefined;
}

/** Beside a monster or a named hero, a row with no team is in the party. The party comes first. */
function inTeams(rows: CreatureSource[], others: CreatureSource[], findings: Findings): CreatureSource[] {
  if (others.length === 0) return rows;
  const unplaced = rows.find(({ team }) => !team) ?? others.find(({ team }) => team === PARTY);
  if (unplaced && rows.some(({ team }) => team && ![PARTY, MONSTERS].map(nameKey).includes(nameKey(team))))
    findings.note(
      'rows with no team',
      unplaced.line,
      `${unplaced.name} has no team, so it is in Party, which fights every other team. Give every hero a row with a Team, or none.`,
    );
  const placed = [
    ...rows.map((row) => ({ ...row, team: row.team ?? PARTY })),
    ...others.toSorted((x, y) => x.line - y.line),
  ];
  const isFoe = ({ team = '' }: CreatureSource): boolean => nameKey(team) === nameKey(MONSTERS);
  return [...placed.filter((source) => !isFoe(source)), ...placed.filter(isFoe)];
}

/** Gives each source's creatures their names. Unnamed ones of one kind are numbered together. */
function namer(sources: CreatureSource[]): (source: CreatureSource) => string[] {
  const totals = new Map<string, number>();
  const given = new Map<string, number>();
  for (const { name, copies = 1, isUnnamed } of sources)
    if (isUnnamed) totals.set(name, (totals.get(name) ?? 0) + copies);
  return ({ name, copies = 1, isUnnamed }) => {
    const before = isUnnamed ? (given.get(name) ?? 0) : 0;
    if (isUnnamed) given.set(name, before + copies);
    const total = isUnnamed ? totals.get(name) : copies;
    return total === 1 ? [name] : Array.from({ length: copies }, (_, copy) => `${name} ${before + copy + 1}`);
  };
}

/** Beside spells such as Hold Person, a plain row of the party counts as a humanoid. */
function withHumanoidMarked({ statistics, team }: CreatureSource, isMixed: boolean): Statistics {
  const isPerson = isMixed && isPlainRow(statistics) && nameKey(team ?? '') !== nameKey(MONSTERS);
  return isPerson ? { ...statistics, isHumanoid: true } : statistics;
}

export function assembleEncounter(
  rows: CreatureSource[],
  others: CreatureSource[],
  findings: Findings,
): Encounter {
  const sources = inTeams(rows, others, findings);
  const isMixed = sources.some(({ statistics }) => !isPlainRow(statistics));
  const characters: Creature[] = [];
  const counted: Copies[] = [];
  const lineOfName = new Map<string, number>();
  const statistics = new StatisticsList();
  const leftOut = new Set<string>();
  const teamName = speller();
  const namesOf = namer(sources);
  for (const source of sources) {
    const { line, name, copies, className, team } = source;
    const fault = faultOf(source, characters.length);
    if (fault) {
      findings.problem(line, `${fault}.`);
      continue;
    }
    const names = namesOf(source);
    const twin = names.find((one) => lineOfName.has(nameKey(one)));
    if (twin)
      findings.problem(
        line,
        `A creature on line ${lineOfName.get(nameKey(twin))} is already called ${quote(twin)}. Rename one of them, or give one a count.`,
      );
    const { maxHp, armorClass, actions, isMonster } = source.statistics;
    for (const action of actions.filter(({ cost }) => cost === 'part' && !isMonster))
      noteHealingMove(action.name, line, findings);
    const omitted = leftOutSentence(source);
    if (omitted && !leftOut.has(omitted))
      findings.note(`left out of creature ${characters.length}`, line, omitted);
    if (omitted) leftOut.add(omitted);
    if (copies !== undefined || isMonster)
      counted.push({ name, members: names.map((_, copy) => characters.length + copy) });
    const kind = statistics.positionOf(withHumanoidMarked(source, isMixed));
    for (const one of names) {
      lineOfName.set(nameKey(one), line);
      characters.push({
        name: one,
        className,
        hp: source.hp ?? maxHp,
        armorClass,
        ...(team && { team: teamName(team) }),
        kind,
      });
    }
  }
  const actions = statistics.all.reduce((sum, one) => sum + (isPlainRow(one) ? 0 : one.actions.length), 0);
  if (actions > MAX_ACTIONS)
    findings.problem(
      null,
      `The different heroes and monsters have over the limit of ${count(MAX_ACTIONS, 'action')} and spells between them. Use fewer kinds.`,
    );
  const doubt = findings.refused || characters.length === 0 ? undefined : doubtAboutSides(characters);
  if (doubt)
    findings.note('sides', lineOfName.get(nameKey(characters[doubt.position].name)) ?? null, doubt.warning);
  return { rules: '5e', characters, statistics: statistics.all, counted, leftOut: [...leftOut] };
}
