import { NewerVersionError } from '../../core/api/record.js';
import { DamagedDocumentError } from '../../functions/store/damaged.js';
import { AnsweredElsewhere, apology, Declined, Denied, isOutage, ResultGone } from '../errors.js';
import type { Logger } from '../log.js';
import { explainDenial } from './denials.js';
import type { Interaction } from './interaction.js';

const OUTAGE =
  'Sorry, I cannot reach a service that I need, so that was not done. Please try again in a minute.';

/** The one place where an error becomes a reply. What is not the user's to fix is logged, under the id that they are given. */
export function explainFailure(err: unknown, { logId, event }: Interaction, log: Logger): string {
  if (err instanceof Declined) return err.message;
  if (err instanceof NewerVersionError)
    return `That needs a ${err.what} that a newer version of me has stored, and I cannot read it. It has not been changed. Ask whoever runs this bot to upgrade it.`;
  if (err instanceof ResultGone) return "That game's results have been deleted.";
  if (err instanceof DamagedDocumentError)
    return `The stored copy of that ${err.noun} was damaged, so it cannot go on. Please start another.`;
  log[err instanceof Denied ? 'warn' : 'error']({ playback: logId, err }, 'A command failed.');
  if (err instanceof Denied) return explainDenial(err, event.application_id);
  return isOutage(err) ? `${OUTAGE} (\`${logId}\`)` : apology(logId);
}

/** Tells whoever is waiting why their command or press failed. It never throws. */
export async function reportFailure(error: unknown, interaction: Interaction, log: Logger): Promise<void> {
  if (error instanceof AnsweredElsewhere)
    return log.warn('Another bot with this token answered first. Run only one.');
  await interaction
    .tell(explainFailure(error, interaction, log))
    .catch((err: unknown) => log.warn({ playback: interaction.logId, err }, 'Could not answer.'));
}
