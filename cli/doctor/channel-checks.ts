import { type APIMessage, type APIUser, type REST, RESTJSONErrorCodes, Routes } from 'discord.js';
import { ARROW, isArrow } from '../../bot/discord/arrow.js';
import { Chat } from '../../bot/discord/chat.js';
import { RequestQueue } from '../../bot/discord/request-queue.js';
import { ask } from '../../bot/discord/rest.js';
import { Denied, isOutage } from '../../bot/errors.js';
import { type Post, textFile } from '../../bot/messages/post.js';
import { newShortId } from '../../bot/ids.js';
import { TIMING } from '../../bot/playback/timing.js';
import { Checklist, demand } from './checklist.js';

const POST: Post = {
  content: '🩺 `spellbrawl doctor` is checking this channel. This message will be deleted in a moment.',
  buttons: [{ label: 'A button', id: 'doctor' }],
  files: [textFile('doctor.txt', 'A file.\n')],
};

/** What to do about a refusal, when the step needs these permissions. */
function needs(permissions: string): (error: Error) => string {
  return (error) => {
    if (isOutage(error)) return "Check this machine's connection, and try again.";
    if (!(error instanceof Denied))
      return 'If it happens again, that is a fault in Spellbrawl. Please report it, with this output.';
    if (error.code === RESTJSONErrorCodes.UnknownChannel)
      return "Copy the id again: turn on Developer Mode in Discord's settings, and use Copy Channel ID.";
    if (error.code === RESTJSONErrorCodes.MissingAccess)
      return 'Add the bot to that server with the invite link, and allow it View Channel there.';
    return `Allow the bot ${permissions} in that channel, and check that it is not timed out.`;
  };
}

/** Does in a channel what a game does, through the code that games use. */
export async function checkChannel(list: Checklist, rest: REST, channelId: string): Promise<void> {
  const chat = new Chat(new RequestQueue(rest, TIMING.requestGapMs));
  const nonce = `doctor${newShortId()}`;
  const posted = new Set<string>();
  let id = '';
  const readBack = async (): Promise<APIMessage> => {
    const message = (await chat.messagesAfter(channelId, String(BigInt(id) - 1n))).find(
      (one) => one.id === id,
    );
    demand(
      message,
      'The bot cannot read its own message back. Allow it Read Message History in that channel.',
    );
    return message;
  };

  const hasPosted = await list.check('Channel post', needs('Send Messages and Attach Files'), async () => {
    id = await chat.post(channelId, POST, nonce);
    posted.add(id);
    const { components = [], attachments } = await readBack();
    demand(components.length > 0, 'The message lost its buttons. Check DISCORD_API_URL, if it is set.');
    demand(
      attachments.length > 0,
      'The message went without its file. Allow the bot Attach Files, and check that Discord has not limited uploads in that server.',
    );
    return 'A message was posted, with a button and a file.';
  });
  if (id === '') return;
  const checkDelete = (): Promise<boolean> =>
    list.check('Channel delete', 'Delete the message by hand.', async () => {
      for (const one of posted) await ask(rest.delete(Routes.channelMessage(channelId, one)));
      return 'The message is gone.';
    });
  if (!hasPosted) {
    await checkDelete();
    return;
  }

  await list.check('Channel repeat', needs('Send Messages'), async () => {
    posted.add(await chat.post(channelId, POST, nonce));
    demand(
      posted.size === 1,
      'A repeat under the same nonce made a second message, so a round could be posted twice. If DISCORD_API_URL is a proxy, it must pass on nonce and enforce_nonce.',
    );
    return 'A repeat under the same nonce made no second message.';
  });
  await list.check('Channel edit', needs('Send Messages'), async () => {
    const content = `${POST.content} Edited.`;
    await chat.edit(channelId, id, { content });
    if ((await readBack()).content !== content) throw new Error('The message did not change');
    return 'The message was edited.';
  });
  await list.check('Channel reaction', needs('Add Reactions and Read Message History'), async () => {
    await chat.addArrow(channelId, id);
    const isShown = (await readBack()).reactions?.some(({ emoji, me }) => me && isArrow(emoji));
    const users = await ask<APIUser[]>(
      rest.get(Routes.channelMessageReaction(channelId, id, encodeURIComponent(ARROW))),
    );
    if (!isShown || users.length === 0) throw new Error(`The ${ARROW} could not be read back`);
    return `A ${ARROW} was added, and read back.`;
  });
  await checkDelete();
}
