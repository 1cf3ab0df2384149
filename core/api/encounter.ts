// A fifth-edition fight as two short texts, and the same fight with one foe more or fewer.
import { countedFoesIn, type CountedFoe } from '../dnd/fifth/read/foe-counts.js';
import { MONSTERS, PARTY, readNamedLine, unknownNameProblem, VERSUS } from '../dnd/fifth/read/named.js';
import { plainText } from '../dnd/fifth/read/plain-text.js';
import { copiesIn, ownTeamOf, teamsOf } from '../dnd/sheet/teams.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import { fileOfText } from '../text/file-text.js';
import type { Problem, Reading } from '../text/problems.js';
import { quote } from '../text/words.js';
import { readSession } from './read.js';

export const MAX_SIDE_LENGTH = 300;
export const ENCOUNTER_EXAMPLE = { party: '4 at level 5', monsters: '2 Owlbears, 3 Wolves' };
export const ENCOUNTER_FILE = 'The encounter';

export type Sides = typeof ENCOUNTER_EXAMPLE;

function oneLine(side: string): string {
  const items = side.split('\n').map((line) => plainText(line).replace(/[,;.]+$/, ''));
  return items.filter(Boolean).join(', ');
}

function faultsIn(side: keyof Sides, text: string): string[] {
  const example = `Write it like "${ENCOUNTER_EXAMPLE[side]}".`;
  if (text.length > MAX_SIDE_LENGTH)
    return [`It is over the limit of ${MAX_SIDE_LENGTH} characters. Put it in a file.`];
  if (VERSUS.test(` ${text} `))
    return [`${quote(text)} has two sides. Give only the ${side} here. ${example}`];
  const {
    items = [],
    unknown = [],
    faults = [],
  } = readNamedLine(text, side === 'party' ? PARTY : MONSTERS) ?? {};
  if (items.length + unknown.length === 0) return [`It names nobody. ${example}`];
  return [...unknown.map(unknownNameProblem), ...faults.map((fault) => `In ${quote(text)}, ${fault}.`)];
}

/** The file that says the same. A problem's `file` is the side that has it. */
export function encounterFile(sides: Sides): Reading<InputFile> {
  const texts = { party: oneLine(sides.party), monsters: oneLine(sides.monsters) };
  const problems = (['party', 'monsters'] as const).flatMap((side) =>
    faultsIn(side, texts[side]).map((message): Problem => ({ file: side, line: null, message })),
  );
  if (problems.length > 0) return { ok: false, problems, notes: [] };
  return { ok: true, value: fileOfText(ENCOUNTER_FILE, `${texts.party} vs ${texts.monsters}\n`), notes: [] };
}

/** The sides of "4 at level 5 vs 2 Owlbears". */
export function sidesIn(line: string): Sides {
  const [party, ...monsters] = line.split(VERSUS);
  return { party, monsters: monsters.join(' vs ') };
}

function countedFoes(file: InputFile): CountedFoe[] {
  const reading = readSession({ characters: file }, { rules: '5e' });
  if (!reading.ok) return [];
  const { characters } = reading.value.party;
  const teams = teamsOf(characters);
  const own = teams[ownTeamOf(teams)].members;
  const foes = copiesIn(characters).filter(({ members }) => !own.includes(members[0]));
  return countedFoesIn(new DecodedFile(file).lines ?? [], new Set(foes.map(({ name }) => name)));
}

/** The kinds of foe of which a file can have one more or one fewer. */
export function foesIn(file: InputFile): { name: string; count: number }[] {
  return countedFoes(file).map(({ name, count }) => ({ name, count }));
}

/** `foe` is a position among `foesIn`. Undefined if there is no such foe. */
export function withFoeCount(file: InputFile, foe: number, change: number): InputFile | undefined {
  const counted = countedFoes(file).at(foe);
  const changed = counted?.linesFor(counted.count + change);
  if (!changed) return undefined;
  const texts: string[] = [];
  for (const { number, text } of new DecodedFile(file).lines ?? [])
    texts[number - 1] = changed.get(number) ?? text;
  return fileOfText(file.name, `${texts.join('\n')}\n`);
}
