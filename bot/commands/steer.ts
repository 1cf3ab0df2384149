import { Declined } from '../errors.js';
import { parseButtonId } from '../playback/controls.js';
import { type Objection, objectionTo } from '../playback/step.js';
import type { Interaction } from '../discord/interaction.js';
import { requirePermissions } from '../discord/permissions.js';
import type { Services } from './services.js';

const OBJECTIONS: Record<Objection, string> = {
  stale: 'The game has moved on. Use the buttons on its newest round.',
  'host only': 'Only the host can set the pace of this game.',
  'host or moderator only': 'Only the host, or a member with Manage Messages, can do that.',
  'autoplay taken': 'Another game in this channel is on Autoplay. Pause that one first.',
  over: 'That game is over. Start another with `/battle` or `/session`.',
  stuck:
    'I cannot post that game here at the moment. Check my permissions in this channel, then try `/resume`.',
};

export async function pressButton(
  interaction: Interaction,
  customId: string,
  { playbacks }: Services,
): Promise<void> {
  const button = parseButtonId(customId);
  const runner = button && playbacks.get(button.playbackId);
  if (!button || !runner?.isLive) throw new Declined(OBJECTIONS.over);
  interaction.logId = button.playbackId;
  const forbidden = objectionTo(runner.playback, button.action, interaction.person);
  if (forbidden) throw new Declined(OBJECTIONS[forbidden]);
  if (button.action !== 'pause') requirePermissions(interaction.event);

  // The press takes its place in the queue at once. Discord's 3 seconds do not wait for its turn.
  const judged = runner.submit({ kind: button.action, by: interaction.person, cursor: button.cursor });
  await interaction.acknowledgePress();
  const objection = await judged;
  if (objection) throw new Declined(OBJECTIONS[objection]);
}

/** Of several games in a channel, the asker's own comes first, so that a host can always reach it to finish it. */
export async function resumeCommand(interaction: Interaction, { playbacks }: Services): Promise<void> {
  const newestFirst = playbacks
    .in(interaction.channelId)
    .sort((x, y) => y.playback.lastActiveAt - x.playback.lastActiveAt);
  const runner =
    newestFirst.find(({ playback }) => playback.hostId === interaction.person.id) ?? newestFirst.at(0);
  if (!runner)
    throw new Declined('No game is under way in this channel. Start one with `/battle` or `/session`.');
  interaction.logId = runner.playback.id;
  requirePermissions(interaction.event);

  await interaction.defer('asker');
  const objection = await runner.submit({ kind: 'resume', commandId: interaction.event.id });
  await interaction.tell(objection ? OBJECTIONS[objection] : 'I am posting the current round again.');
}
