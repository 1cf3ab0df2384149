// Decides which rules a characters file is played by, and reads it for them.
import { abilitiesIn } from '../dnd/fifth/read/columns.js';
import { findPartySheet, readEncounter } from '../dnd/fifth/read/encounter.js';
import { type EncounterLayout, firstBlockLine, layoutOf } from '../dnd/fifth/read/layout.js';
import type { Encounter } from '../dnd/fifth/rules/creature.js';
import type { RulesetName } from '../dnd/ruleset.js';
import type { Party } from '../dnd/simple/party.js';
import { looksLikeCharacter, readParty } from '../dnd/simple/read/characters.js';
import type { DecodedFile } from '../text/decode.js';
import { type Note, type Reading, refusal } from '../text/problems.js';
import { readUndressing, withPlainRows } from '../text/undress.js';
import { cleanText, quote } from '../text/words.js';

export interface PartyReadOptions {
  strict: boolean;
  rules: RulesetName | undefined;
  hasSession: boolean;
}

const MAX_SAMPLED_LINES = 50;
const ONLY_ROWS: EncounterLayout = { blocks: [], yamlBlocks: [], named: [], titles: [], rest: [] };

function whyOnlyRows({ strict, hasSession }: PartyReadOptions): string {
  if (strict) return 'strict reading does not take. Turn strict off';
  return `only the fifth-edition rules can play. ${hasSession ? 'Leave out the session file' : 'Set rules to 5e, or leave that option out'}`;
}

/** A move may be called "Wolf" or "Druid 5", so a file that reads with a list of moves is never searched for names. */
function hasListOfMoves(file: DecodedFile, { rest }: EncounterLayout): boolean {
  const party = readUndressing(file, { bringsNames: true }, (version) => readParty(version));
  const sheet = findPartySheet((withPlainRows(file) ?? file).lines ?? []);
  if (!sheet) return party.ok || rest.slice(-MAX_SAMPLED_LINES).some(looksLikeCharacter);
  const isListed = ({ name }: { name: string }): boolean =>
    sheet.above.some(({ text }) => text.startsWith(name) && /\d/.test(text));
  return party.ok && party.value.moves.some(isListed);
}

/** A file of rows is under the simple rules, unless they are not asked for and it has a cell that only 5e can read. */
function readRows(
  file: DecodedFile,
  options: PartyReadOptions,
  rules: RulesetName | undefined,
): Reading<Party | Encounter> {
  const { strict, hasSession } = options;
  if (rules === '5e') return readEncounter(file, ONLY_ROWS, { strict });
  const sheet = strict ? undefined : findPartySheet(file.lines ?? []);
  const abilities = sheet && abilitiesIn(sheet, file.name);
  if (abilities?.hasAny && !rules) return readEncounter(file, ONLY_ROWS, { strict });

  const party = readParty(file, { strict, forRolling: !hasSession });
  const why = hasSession
    ? 'A session file is always played by the simple rules'
    : 'The simple rules were asked for';
  const message = `${why}. They have one attack a turn, and no Level, Area, Heal or Regen.`;
  const isIgnored = abilities?.hasAny || (hasSession && options.rules === '5e');
  const notes = isIgnored ? [{ file: cleanText(file.name), line: null, message }] : (abilities?.notes ?? []);
  return { ...party, notes: [...party.notes, ...notes] };
}

function titleNotes({ titles }: EncounterLayout, file: string): Note[] {
  return titles.map(({ number, text }) => ({
    file: cleanText(file),
    line: number,
    message: `${quote(text)} was taken as the table's title. To add it as a monster, write ${quote(`${text} x1`)}.`,
  }));
}

/** Without `rules`, they are 5e if the file has anything that only those can read. A session file is always played by the simple rules. */
export function readPartyOrEncounter(
  file: DecodedFile,
  options: PartyReadOptions,
): Reading<Party | Encounter> {
  const { strict, hasSession } = options;
  const rules = hasSession ? 'simple' : options.rules;
  const layout = layoutOf(file.lines ?? []);
  const block = firstBlockLine(layout);
  const named =
    layout.named.length > 0 && !block && hasListOfMoves(file, layout) ? undefined : layout.named.at(0);
  const first = block ?? named;
  if (first && (strict || rules === 'simple'))
    return refusal(
      file.name,
      `This is ${block ? 'a stat block' : 'a hero or a monster by name'}, which ${whyOnlyRows(options)}.`,
      first.number,
    );

  const untitled =
    layout.titles.length > 0 && !strict
      ? file.lines?.filter(({ number }) => !layout.titles.some((title) => title.number === number))
      : undefined;
  const lines = first ? layout.rest : untitled;
  const reading = readUndressing<Party | Encounter>(
    lines ? file.withLines(lines) : file,
    { strict, bringsNames: true },
    (version) => (first ? readEncounter(version, layout, { strict }) : readRows(version, options, rules)),
  );
  return lines ? { ...reading, notes: [...titleNotes(layout, file.name), ...reading.notes] } : reading;
}
