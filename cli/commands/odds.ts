import { DecodedFile } from '../../core/text/decode.js';
import { parseRoster } from '../../core/wizards/roster/roster.js';
import { gameOptions } from '../flags.js';
import { readInput } from '../input-files.js';
import { type OddsFlags, printRosterOdds } from './rosters.js';

/** Whatever reads as a roster is one, so the D&D rules are loaded only for another file. */
export async function oddsAction(path: string, flags: OddsFlags): Promise<void> {
  const file = await readInput(path);
  const roster = parseRoster(new DecodedFile(file), { strict: gameOptions('odds', flags).strict });
  if (roster.ok) await printRosterOdds(roster, file, flags);
  else await (await import('./inspect.js')).printAnyOdds(file, flags);
}
