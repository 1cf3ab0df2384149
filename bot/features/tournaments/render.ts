import { NewerVersionError } from '../../../core/api/record.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import type { Post } from '../../messages/post.js';
import { HiddenNames } from '../../members/hidden-names.js';
import { NEW_SERVER } from '../../members/server.js';
import type { Services } from '../feature.js';
import { listedEntrants, openSignUpPost, type SignUpContext } from './messages.js';
import type { SignUp } from './sign-up.js';

/** A lookup that fails only leaves something out, since the message must still be able to say what has happened. */
export async function renderOpenSignUp(
  signUp: SignUp,
  known: Pick<SignUpContext, 'waitsFor' | 'officialOnly'>,
  services: Services,
): Promise<Post> {
  const { guildId } = signUp;
  const [server, wizards] = await Promise.all([
    services.servers
      .recall(guildId)
      .catch((error: unknown) => (error instanceof NewerVersionError ? null : NEW_SERVER)),
    shownWizards(guildId, listedEntrants(signUp), services).catch(() => []),
  ]);
  return openSignUpPost(signUp, {
    now: Date.now(),
    ...known,
    server,
    wizards: wizards.map((wizard) => wizard?.name),
  });
}

/** Those members' wizards, as this server shows them. */
export async function shownWizards(
  guildId: string,
  userIds: string[],
  { members, settings }: Services,
): Promise<(Competitor | undefined)[]> {
  const names = await HiddenNames.in(guildId, settings);
  return Promise.all(
    userIds.map(async (userId) => {
      const wizard = (await members.documents.recall(userId).catch(() => undefined))?.wizard;
      return wizard && names.wizardOf(userId, wizard);
    }),
  );
}
