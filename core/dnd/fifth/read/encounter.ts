// Reads a file as a fifth-edition encounter: sheets or a plain party, stat blocks and named creatures, in any mix.
import { MAX_CHARACTERS } from '../../../limits.js';
import { holdsNoRow } from '../../../table/cells.js';
import { findTable, type FoundTable } from '../../../table/header.js';
import { noteTitles } from '../../../table/table.js';
import type { DecodedFile, Line } from '../../../text/decode.js';
import { type Findings, type Note, type Reading, refusal } from '../../../text/problems.js';
import { quote } from '../../../text/words.js';
import { writeDamage } from '../../sheet/damage.js';
import type { Character } from '../../simple/party.js';
import { findSheet, partyLines, readParty } from '../../simple/read/characters.js';
import { commentedRows } from '../../simple/read/sections.js';
import type { Encounter } from '../rules/creature.js';
import { plainStatistics } from '../rules/plain-row.js';
import { assembleEncounter } from './assemble.js';
import { PARTY_SHEET } from './columns.js';
import { BARE_COUNT, COUNTED_NAME } from './counts.js';
import { type EncounterLayout, firstBlockLine } from './layout.js';
import { blockSources, limitPassedBy, namedSources } from './monsters.js';
import { readNamedLine, unknownNameProblem } from './named.js';
import { plainText } from './plain-text.js';
import { readSheetCreatures } from './sheet.js';
import type { CreatureSource } from './source.js';

const MAX_SHEETS = 20;

/** A character of the simple rules has one attack, and no abilities. */
function sourceOf(
  { name, className, team, hp, armorClass, signatureMove, bonus = 0 }: Character,
  line: number,
): CreatureSource {
  const attacks = [{ name: signatureMove.name, bonus, damage: [{ dice: writeDamage(signatureMove) }] }];
  const statistics = plainStatistics({
    maxHp: hp,
    armorClass,
    initiative: 0,
    save: 0,
    regeneration: 0,
    attacks,
  });
  return { line, name, className, team, copies: undefined, statistics };
}

/** The first sheet, which may be one of classes and levels alone. */
export function findPartySheet(lines: Line[]): FoundTable | undefined {
  const content = partyLines(lines);
  const sheet = findSheet(content);
  const earlier = findTable(sheet?.above ?? content, PARTY_SHEET);
  const hasLevels =
    earlier !== undefined && PARTY_SHEET.headings.keysIn(earlier.header.headings).has('level');
  return hasLevels ? findTable(content, PARTY_SHEET) : sheet;
}

/** A header with other columns starts another sheet. */
function sheetsFrom(first: FoundTable): FoundTable[] {
  const sheets = [first];
  while (sheets.length < MAX_SHEETS) {
    const last = sheets[sheets.length - 1];
    const isCandidate = ({ text }: Line): boolean =>
      text !== last.header.line.text && !/\d/.test(text) && PARTY_SHEET.mentions.test(text);
    const at = last.below.slice(0, MAX_CHARACTERS).findIndex(isCandidate);
    const next = at === -1 ? undefined : findTable(last.below.slice(at), PARTY_SHEET, 1);
    if (!next) break;
    sheets.splice(-1, 1, { ...last, below: last.below.slice(0, at) }, next);
  }
  return sheets;
}

function isTitle({ text }: Line): boolean {
  return !/\d[\s,;]+\d|[,;\t|] ?\d|\dd\d|\|.*\|.*\|/.test(text.slice(0, 2000));
}

/** With no sheet and no stat block, every line is meant to name a creature. A heading such as "Round one:" is not. */
function readLooseLines(
  lines: Line[],
  { areNames, hasNames }: { areNames: boolean; hasNames: boolean },
  findings: Findings,
): void {
  for (const line of lines.filter(({ text }) => !holdsNoRow(text))) {
    const text = plainText(line.text);
    if (BARE_COUNT.test(text))
      findings.problem(
        line.number,
        `${quote(text)} is a count of nothing. Put it after a name, like "Owlbear x2".`,
      );
    else if ((areNames && !text.endsWith(':')) || (hasNames && COUNTED_NAME.test(text)))
      findings.problem(line.number, () => unknownNameProblem(readNamedLine(text)?.unknown[0] ?? text));
    else noteTitles([line], findings);
  }
}

/** Undefined if there is a party that is no sheet, which the simple rules' reader must read. */
function sheetSources(
  lines: Line[],
  layout: EncounterLayout,
  findings: Findings,
): CreatureSource[] | undefined {
  const sheet = findPartySheet(lines);
  const loose = sheet?.above ?? partyLines(lines);
  const hasBlocks = firstBlockLine(layout) !== undefined;
  const areNames = !sheet && !hasBlocks;
  // Being refused, the file is read again with its Markdown made plain.
  const dressed = loose.find(({ text }) => /^\s*\|.*\d.*\|/.test(text));
  if (sheet && dressed) {
    findings.problem(
      dressed.number,
      `${quote(dressed.text)} is a row above the table's header. Move it under that.`,
    );
    return [];
  }
  if (areNames ? layout.named.length === 0 : !loose.every(isTitle)) return undefined;
  readLooseLines(loose, { areNames, hasNames: hasBlocks || layout.named.length > 0 }, findings);
  for (const { number, text } of hasBlocks ? lines.filter((line) => /^#{2,6} \S/.test(line.text)) : [])
    findings.note('headings', number, () => `${quote(text)} was skipped as a heading.`);
  for (const { number, text } of commentedRows(lines).slice(0, MAX_CHARACTERS))
    if (sheet && text.includes(sheet.header.separator))
      findings.note(
        'rows that start with #',
        number,
        `${quote(text)} was skipped as a comment: a name cannot start with #.`,
      );
  return sheet ? sheetsFrom(sheet).flatMap((one) => readSheetCreatures(one, findings)) : [];
}

/** `rest` has the lines that are in no stat block and name no creature. It never throws on bad input. */
export function readEncounter(
  rest: DecodedFile,
  layout: EncounterLayout,
  { strict }: { strict: boolean },
): Reading<Encounter> {
  const findings = rest.newFindings();
  if (!rest.lines) return findings.refusal();
  const limit = limitPassedBy(layout);
  if (limit)
    return refusal(
      rest.name,
      `This file is over the limit of ${limit}. Keep only the creatures of one fight.`,
    );
  let rows = strict ? undefined : sheetSources(rest.lines, layout, findings);
  let partyNotes: Note[] = [];
  if (!rows) {
    const party = readParty(rest, { strict });
    if (!party.ok) return party;
    rows = party.value.characters.map((character) => sourceOf(character, rest.lines?.[0].number ?? 1));
    partyNotes = party.notes;
  }
  // Stat blocks are slow to read, and a refused sheet is read again.
  if (findings.refused) return findings.refusal();

  const encounter = assembleEncounter(
    rows,
    [...namedSources(layout, findings), ...blockSources(layout, findings)],
    findings,
  );
  if (encounter.characters.length === 0 && !findings.refused)
    findings.problem(
      rest.lines.at(-1)?.number ?? null,
      'The file holds no creature. Add a row for each under the header.',
    );
  const reading = findings.conclude(encounter);
  // Both readers tell of the file's encoding, and of a move that is named like healing.
  const isNew = ({ message }: Note): boolean => !partyNotes.some((note) => note.message === message);
  return { ...reading, notes: [...partyNotes, ...reading.notes.filter(isNew)] };
}
