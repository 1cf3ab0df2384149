import { MAX_CHARACTERS } from '../../limits.js';
import type { Character } from '../../party/party.js';
import { findSheet, partyLines, readParty } from '../../party/read/characters.js';
import { commentedRows } from '../../party/read/sections.js';
import { noteHealingMove } from '../../sheet/healing-moves.js';
import { namesOfCopies, speller } from '../../sheet/rows.js';
import { doubtAboutSides } from '../../sheet/sides.js';
import type { Copies } from '../../sheet/teams.js';
import { noteTitles } from '../../table/table.js';
import { DecodedFile, type Line } from '../../text/decode.js';
import { nameKey } from '../../text/name-key.js';
import { Findings, type Note, type Reading } from '../../text/problems.js';
import { lengthFault } from '../../text/values.js';
import { count, quote } from '../../text/words.js';
import type { Creature, Encounter } from '../creature.js';
import type { BlockText } from './blocks.js';
import { type CreatureSource, readSheetCreatures } from './sheet.js';
import { readStatBlock } from './stat-block.js';

// Reads a file as a fifth-edition encounter: a sheet or a plain party, stat blocks, or both.

/** A character of the simple rules has one attack, and no abilities. */
function sourceOf({ name, signatureMove, bonus = 0, ...stats }: Character, line: number): CreatureSource {
  return {
    line,
    name,
    copies: undefined,
    stats: { ...stats, initiative: 0, save: 0, regeneration: 0, attacks: [{ ...signatureMove, bonus }] },
  };
}

/** Those who are not in a stat block. Undefined if there is a party that is no sheet, which the simple rules' reader must read. */
function sheetSources(lines: Line[], hasBlocks: boolean, findings: Findings): CreatureSource[] | undefined {
  const content = partyLines(lines);
  const sheet = findSheet(content);
  const isTitle = ({ text }: Line): boolean => !/\d[\s,;]+\d|[,;\t] ?\d|\dd\d/.test(text);
  if (!(sheet?.above ?? content).every(isTitle) || (!sheet && !hasBlocks)) return undefined;
  noteTitles(sheet?.above ?? content, findings);
  for (const { number, text } of commentedRows(lines).slice(0, MAX_CHARACTERS))
    findings.note(
      'rows that start with #',
      number,
      `${quote(text)} was skipped as a comment: a name cannot start with #.`,
    );
  return sheet ? readSheetCreatures(sheet, findings) : [];
}

function faultOf({ name, copies = 1, stats }: CreatureSource, total: number): string | undefined {
  if (stats.hp < 1) return `${name} has 0 hit points, and so would start down. Write 1 or more`;
  if (copies < 1) return `${name} has a count of 0. Write 1 or more, like "${name} x3"`;
  if (total + copies > MAX_CHARACTERS)
    return `With ${name}, the file is over the limit of ${count(MAX_CHARACTERS, 'creature')}. Lower a count`;
  const names = [
    copies > 1 ? `${name} ${copies}` : name,
    ...[...stats.attacks, stats.area].map((one) => one?.name ?? ''),
  ];
  return names.map((one) => lengthFault(one, 'The name')).find(Boolean);
}

function assemble(sources: CreatureSource[], findings: Findings): Pick<Encounter, 'characters' | 'counted'> {
  const [characters, counted, lines]: [Creature[], Copies[], number[]] = [[], [], []];
  const lineOfName = new Map<string, number>();
  const teamName = speller();
  for (const source of sources) {
    const { line, name, copies, stats } = source;
    const fault = faultOf(source, characters.length);
    if (fault) {
      findings.problem(line, `${fault}.`);
      continue;
    }
    const names = namesOfCopies({ name, copies: copies ?? 1 });
    const twin = names.find((one) => lineOfName.has(nameKey(one)));
    if (twin)
      findings.problem(
        line,
        `A creature on line ${lineOfName.get(nameKey(twin))} is already called ${quote(twin)}. Rename one of them, or give one a count.`,
      );
    for (const strike of new Set(stats.attacks.map((one) => one.name)))
      noteHealingMove(strike, line, findings);
    if (copies) counted.push({ name, members: names.map((_, copy) => characters.length + copy) });
    const [{ bonus, ...signatureMove }] = stats.attacks;
    for (const one of names) {
      lineOfName.set(nameKey(one), line);
      lines.push(line);
      characters.push({
        name: one,
        ...stats,
        ...(stats.team && { team: teamName(stats.team) }),
        signatureMove,
        bonus,
      });
    }
  }
  const doubt = findings.refused || characters.length === 0 ? undefined : doubtAboutSides(characters);
  if (doubt) findings.note('sides', lines[doubt.position], doubt.warning);
  return { characters, counted };
}

/** Reads the lines that are in no stat block, with the blocks. It never throws on bad input. */
export function readEncounter(
  rest: DecodedFile,
  blocks: BlockText[],
  { strict }: { strict: boolean },
): Reading<Encounter> {
  const findings = rest.newFindings();
  if (!rest.lines) return findings.refusal();
  let own = strict ? undefined : sheetSources(rest.lines, blocks.length > 0, findings);
  let partyNotes: Note[] = [];
  if (!own) {
    const party = readParty(rest, { strict });
    if (!party.ok) return party;
    own = party.value.characters.map((character) => sourceOf(character, rest.lines?.[0].number ?? 1));
    partyNotes = party.notes;
  }

  const monsters = blocks.flatMap((block) => readStatBlock(block, findings) ?? []);
  for (const { line, leftOut } of monsters)
    if (leftOut) findings.note(`left out on line ${line}`, line, leftOut);
  const unplaced = blocks.length > 0 ? own.find(({ stats }) => !stats.team) : undefined;
  if (unplaced && own.some(({ stats }) => stats.team && !['party', 'monsters'].includes(nameKey(stats.team))))
    findings.note(
      'rows with no team',
      unplaced.line,
      `${unplaced.name} has no team, so it is in Party, which fights every other team. Fill in Team on every row.`,
    );
  const inParty = own.map((source) => ({
    ...source,
    stats: { ...(blocks.length > 0 && { team: 'Party' }), ...source.stats },
  }));
  const { characters, counted } = assemble([...inParty, ...monsters], findings);
  if (characters.length === 0 && !findings.refused)
    findings.problem(
      rest.lines.at(-1)?.number ?? null,
      'The file holds no creature. Add a row for each under the header.',
    );

  const leftOut = monsters.flatMap((monster) => monster.leftOut ?? []);
  const reading = findings.conclude<Encounter>({
    rules: '5e',
    isEncounter: true,
    moves: [],
    characters,
    counted,
    leftOut,
  });
  // Both readers tell of the file's encoding, and of a move that is named like healing.
  const isNew = ({ message }: Note): boolean => !partyNotes.some((note) => note.message === message);
  return { ...reading, notes: [...partyNotes, ...reading.notes.filter(isNew)] };
}
