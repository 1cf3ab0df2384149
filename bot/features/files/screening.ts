import type { Refusal } from '../../../core/text/problems.js';
import type { Interaction } from '../../discord/interaction.js';
import { Declined } from '../../errors.js';
import type { JobsFor } from '../../games/game.js';
import { isHateful } from '../../screening/names.js';
import type { Uploads } from './uploads.js';

/** Throws, in a server, if any of these texts has a term of hate. `what` names them for the user. */
export function requireNoHate({ guildId }: Interaction, what: string, texts: (string | undefined)[]): void {
  if (guildId && texts.some((text) => text && isHateful(text)))
    throw new Declined(
      `❌ ${what} has what looks like a term of hate, which I do not post in a server. Change it, and try again.`,
    );
}

/** Why these files are not used, if this is a server and one has a term of hate. */
export async function screenUploads(
  { guildId, person }: Interaction,
  uploads: Uploads,
  jobsFor: JobsFor,
): Promise<Refusal | undefined> {
  if (!guildId) return undefined;
  for (const file of Object.values(uploads)) {
    const refused = file && (await jobsFor(person.id).screenFile(file));
    if (refused) return refused;
  }
  return undefined;
}
