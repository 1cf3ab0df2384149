import { splitStatBlocks } from '../encounter/read/blocks.js';
import { readEncounter } from '../encounter/read/encounter.js';
import { abilitiesIn } from '../encounter/read/sheet.js';
import type { Party } from '../party/party.js';
import { findSheet, partyLines, readParty } from '../party/read/characters.js';
import { DecodedFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { readUndressing } from '../text/undress.js';
import { cleanText } from '../text/words.js';
import { GAME_OPTIONS } from './options.js';

// Decides which rules a characters file is played by, and reads it for them.

export type Rules = (typeof GAME_OPTIONS.rules.choices)[number];

export interface PartyReadOptions {
  strict: boolean;
  rules: Rules | undefined;
  hasSession: boolean;
}

function whyNoBlocks({ strict, hasSession }: PartyReadOptions): string {
  if (strict) return 'strict reading does not take. Turn strict off';
  return `only the fifth-edition rules can play. ${hasSession ? 'Leave out the session file' : 'Set rules to 5e, or leave that option out'}`;
}

/** Without `rules`, they are 5e if the file has anything that only those can read. A session file is always played by the simple rules. */
export function readPartyOrEncounter(file: DecodedFile, options: PartyReadOptions): Reading<Party> {
  const { strict, hasSession } = options;
  const rules = hasSession ? 'simple' : options.rules;
  const { blocks, rest } = splitStatBlocks(file.lines ?? []);
  const [first] = blocks;
  if (first && (strict || rules === 'simple'))
    return refusal(
      file.name,
      `This is a stat block, which ${whyNoBlocks(options)}.`,
      (first.nameLine ?? first.lines[0]).number,
    );

  return readUndressing(
    first ? file.withLines(rest) : file,
    { strict, bringsNames: true },
    (version): Reading<Party> => {
      if (first || rules === '5e') return readEncounter(version, blocks, { strict });
      const sheet = strict ? undefined : findSheet(partyLines(version.lines ?? []));
      const abilities = sheet && abilitiesIn(sheet, file.name);
      if (abilities?.hasAny && !rules) return readEncounter(version, blocks, { strict });

      const party = readParty(version, { strict, forRolling: !hasSession });
      const why = hasSession
        ? 'A session file is always played by the simple rules'
        : 'The simple rules were asked for';
      const message = `${why}. They have one attack a turn, and no Area, Heal or Regen.`;
      const notes =
        abilities?.hasAny || (hasSession && options.rules === '5e')
          ? [{ file: cleanText(file.name), line: null, message }]
          : (abilities?.notes ?? []);
      return { ...party, notes: [...party.notes, ...notes] };
    },
  );
}
