import { slashCommand } from '../../discord/command.js';
import type { Interaction } from '../../discord/interaction.js';
import { missingPermissions } from '../../discord/permissions.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import type { Post } from '../../messages/post.js';
import { buttonFor, type ButtonPlace, controlId } from '../../playback/controls.js';
import type { Verdict } from '../../playback/inbox.js';
import type { Playback } from '../../playback/playback.js';
import { BUTTON_ACTIONS, type ButtonAction, type Rejection } from '../../playback/policy.js';
import { LIVE_TAKEN } from '../../playback/trouble.js';
import type { Feature, Services } from '../feature.js';
import { withWeek } from '../tournaments/sign-up.js';
import type { SignUps } from '../tournaments/sign-ups.js';

const REJECTIONS: Record<Rejection, string> = {
  stale: 'The game has moved on. Use the buttons on its newest round.',
  'host only': 'Only the host can set the pace of this game.',
  'host or moderator only': 'Only the host, or a moderator, can do that.',
  'player or moderator only': 'Only a player, or a moderator, can do that.',
  'autoplay taken': 'Another game in this channel is on Autoplay. Pause that one first.',
  'live taken': LIVE_TAKEN,
  over: 'That game is over. Start another with `/battle` or `/session`.',
  stopping: 'I am restarting. Please try that again in a minute.',
};

/** A member's own, and the next scheduled one. */
const MAX_REPOSTED_SIGN_UPS = 2;

function verdictPost(verdict: NonNullable<Verdict>): Post {
  return typeof verdict === 'string' ? { content: REJECTIONS[verdict] } : verdict;
}

/** Says so if the bot lacks a permission, with a way to end the game all the same. */
async function lacksPermission(interaction: Interaction, playback: Playback): Promise<boolean> {
  const content = missingPermissions(interaction.event);
  if (content) await interaction.tell({ content, buttons: [buttonFor('finish', playback)] });
  return content !== undefined;
}

async function pressButton(
  interaction: Interaction,
  button: ButtonPlace & { action: ButtonAction },
  { playbacks }: Services,
): Promise<void> {
  const runner = playbacks.get(button.playbackId);
  if (!runner) playbacks.documents.throwIfUnreadable(button.playbackId);
  if (!runner?.isLive) throw new Declined(REJECTIONS.over);
  interaction.logId = button.playbackId;
  const forbidden = runner.policy.rejectionOf(button.action, interaction.person);
  if (forbidden) throw new Declined(REJECTIONS[forbidden]);
  const alwaysWorks = button.action === 'pause' || button.action === 'finish';
  if (!alwaysWorks && (await lacksPermission(interaction, runner.playback))) return;

  // The press takes its place in the queue at once. Discord's 3 seconds do not wait for its turn.
  const acknowledged = interaction.acknowledgePress();
  const judged = runner.submit(
    { kind: button.action, by: interaction.person, cursor: button.cursor },
    interaction,
  );
  await acknowledged;
  const verdict = await judged;
  if (verdict) await interaction.tell(verdictPost(verdict));
}

/** Of several games in a channel, the asker's own comes first, so that a host can always reach it to finish it. */
async function resumeCommand(
  interaction: Interaction,
  { playbacks }: Services,
  signUps: SignUps,
): Promise<void> {
  const newestFirst = playbacks
    .in(interaction.channelId)
    .sort((x, y) => y.playback.lastActiveAt - x.playback.lastActiveAt);
  const runner =
    newestFirst.find(({ policy }) => policy.hostId === interaction.person.id) ?? newestFirst.at(0);
  const open = signUps.openIn(interaction.channelId).slice(-MAX_REPOSTED_SIGN_UPS);
  if (!runner && open.length === 0)
    throw new Declined('No game is under way in this channel. Start one with `/battle` or `/session`.');
  if (runner && (await lacksPermission(interaction, runner.playback))) return;

  await interaction.defer('asker');
  for (const { id } of open)
    await signUps.messages.repost(id, interaction.event.id, (signUp) => withWeek(signUp, { pingRole: null }));
  if (!runner) return interaction.tell('I have posted the sign-up again.');
  interaction.logId = runner.playback.id;
  const verdict = await runner.submit({ kind: 'resume', commandId: interaction.event.id }, interaction);
  await interaction.tell(
    verdict
      ? verdictPost(verdict)
      : `I have posted ${open.length > 0 ? 'the sign-up and ' : ''}the current round again.`,
  );
}

/** The buttons under a game's newest message, and `/resume`. */
export function controlsFeature(services: Services, signUps: SignUps): Feature {
  return {
    commands: [
      slashCommand({
        name: 'resume',
        description: "Post this channel's current round, or its sign-up, again",
        help: { section: 'more', text: '`/resume` brings back a buried game.' },
        run: (interaction) => resumeCommand(interaction, services, signUps),
      }),
    ],
    components: BUTTON_ACTIONS.map((action) =>
      onPress(controlId(action), (interaction, place) =>
        pressButton(interaction, { ...place, action }, services),
      ),
    ),
  };
}
