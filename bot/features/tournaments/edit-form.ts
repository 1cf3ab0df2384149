import type { FilledForm, FormSpec } from '../../discord/forms.js';
import type { Interaction } from '../../discord/interaction.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, WEEK_MS } from '../../durations.js';
import { Declined } from '../../errors.js';
import { md } from '../../messages/markdown.js';
import { whyNotNames } from '../../screening/names.js';
import { SIGN_UP_BUTTONS } from './buttons.js';
import { startLine } from './messages.js';
import { MAX_TOURNAMENT_NAME_LENGTH, tournamentName } from './naming.js';
import { saveWithRetries, type TournamentServices, whyClashesWithSchedule } from './saving.js';
import { isSignUpOpen, type SignUp } from './sign-up.js';
import { movedTo } from './timing.js';

const WAIT =
  /^(?:(\d+) ?d(?:ays?)?[ ,]*)?(?:(\d+) ?h(?:ours?|rs?)?[ ,]*)?(?:(\d+) ?(?:m(?:in(?:ute)?s?)?)?)?$/;
const BAD_WAIT =
  'Write how long from now it starts, up to a week, like `45` for minutes, `2h 30m` or `3 days`. Write `0` to start it by hand.';

/** A length of time such as "90" or "1h 30m", in milliseconds. */
export function readWait(text: string): number | undefined {
  const [found, days = '0', hours = '0', minutes = '0'] = WAIT.exec(text.trim().toLowerCase()) ?? [];
  const wait = Number(days) * DAY_MS + Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS;
  return found && wait <= WEEK_MS ? wait : undefined;
}

export function editForm({ id, name }: SignUp): FormSpec {
  return {
    id: SIGN_UP_BUTTONS.edit.write({ id }),
    title: 'Edit the sign-up',
    parts: [
      { name: 'name', label: 'Name', value: name, required: true, maxLength: 2 * MAX_TOURNAMENT_NAME_LENGTH },
      {
        name: 'starts_in',
        label: 'Starts in',
        hint: 'Like 45 (minutes), 2h 30m or 3 days. Empty keeps the time. 0 waits for Start.',
        maxLength: 30,
      },
    ],
  };
}

export async function saveEdit(
  interaction: Interaction,
  form: FilledForm,
  signUp: SignUp,
  services: TournamentServices,
): Promise<void> {
  await interaction.defer('asker');
  const name = tournamentName(form.get('name'), signUp.name);
  const typedWait = form.get('starts_in');
  const now = Date.now();
  const wait = typedWait === undefined ? undefined : readWait(typedWait);
  const time = wait === undefined ? undefined : { startsAt: wait === 0 ? null : now + wait };
  const why =
    whyNotNames([name]) ??
    (typedWait && !time
      ? `❌ ${BAD_WAIT}`
      : whyClashesWithSchedule(time?.startsAt ?? null, signUp, services));
  if (why) return services.fixIt.refuse(interaction, { content: why }, editForm(signUp), form);

  const after = await saveWithRetries(services, signUp.id, (stored) => {
    const moved = time ? movedTo(stored, time.startsAt, now) : stored;
    return isSignUpOpen(stored) ? { ...moved, name, lastActiveAt: now } : stored;
  });
  if (!after || !isSignUpOpen(after)) throw new Declined('Too late: that sign-up has started, or is closed.');
  await interaction.tell(
    md`✅ Saved, and everyone who had joined is still in **${name}**. ${startLine(after, { now })}`.markdown,
  );
}
