import { type APIChannel, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { InputFile } from '../../core/text/decode.js';
import type { Created } from '../../functions/api.js';
import { ask, isDenied } from '../discord-rest.js';
import { Declined } from '../errors.js';
import { noteLines, refusalPost } from '../format/findings.js';
import { BLANK, md } from '../format/markdown.js';
import { compose, MAX_ATTACHMENT_BYTES, type Post } from '../format/post.js';
import { atMost, WAIT_FOR_EXTRAS_MS } from '../games/extra.js';
import type { Game } from '../games/game.js';
import { ARROW } from '../playback/controls.js';
import { type Playback, PLAYBACK_FORMAT } from '../playback/playback.js';
import { AUTOPLAY_ROUNDS } from '../playback/step.js';
import type { Saved } from '../playback/storage.js';
import { download } from './attachments.js';
import { formFor } from './form.js';
import type { Interaction, Options } from './interaction.js';
import { canHaveThread, requirePermissions } from './permissions.js';
import { GAME_COMMANDS, type PlayRequest, playRequest } from './play-request.js';
import type { Services } from './services.js';

function introduction(game: Game, request: PlayRequest, { seed, notes }: Created): Post {
  const draft = game.introduction();
  const who =
    request.control === 'host'
      ? 'Only the host can bring the next round, with'
      : 'Bring each next round by reacting with';
  const seedWasChosen = request.seed !== undefined && seed !== null;
  const foot = [
    BLANK,
    md`${who} ${ARROW}`,
    ...(seedWasChosen ? [md`-# The host chose the seed, and so could have tried this game beforehand.`] : []),
  ];
  return compose({ ...draft, body: [...noteLines(notes), ...draft.body], foot });
}

function newPlayback(
  interaction: Interaction,
  request: PlayRequest,
  game: Game,
  resultUrl: string,
): Playback {
  return {
    format: PLAYBACK_FORMAT,
    id: interaction.logId,
    resultUrl,
    guildId: interaction.guildId,
    channelId: interaction.channelId,
    hostId: interaction.person.id,
    control: request.control,
    canSkip: game.canSkipChapters,
    maxFileBytes: Math.min(MAX_ATTACHMENT_BYTES, interaction.event.attachment_size_limit || Infinity),
    cursor: { at: 'introduction' },
    messageId: interaction.event.id,
    searchedTo: null,
    autoplayLeft: 0,
    lastActiveAt: Date.now(),
  };
}

/** The new thread's id, or the channel's if one cannot be made. */
async function openThread(
  { channelId, logId }: Interaction,
  messageId: string,
  name: string,
  { rest, log }: Services,
): Promise<string> {
  try {
    return (await ask<APIChannel>(rest.post(Routes.threads(channelId, messageId), { body: { name } }))).id;
  } catch (err) {
    // A retried request. A thread has the id of the message that it starts from.
    if (isDenied(err, RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage)) return messageId;
    log.warn({ playback: logId, err }, 'Could not start a thread, so playing in the channel.');
    return channelId;
  }
}

/** Introduces a stored result, and hands it to playback. */
async function present(
  interaction: Interaction,
  request: PlayRequest,
  created: Created,
  services: Services,
): Promise<void> {
  const { games, playbacks, log } = services;
  const game = await games.open(created.url);
  await atMost(WAIT_FOR_EXTRAS_MS, game.prepare(0));

  let playback = newPlayback(interaction, request, game, created.url);
  let saved: Saved;
  let replyId: string;
  try {
    // Saved before anything is shown, so that no game is introduced which a restart would forget.
    saved = await playbacks.storage.save({ playback });
    replyId = await interaction.reply(introduction(game, request, created));
  } catch (error) {
    playbacks.discard(playback);
    throw error;
  }

  if (request.thread && canHaveThread(interaction.event)) {
    playback = {
      ...playback,
      channelId: await openThread(interaction, replyId, GAME_COMMANDS[request.game].title, services),
    };
  }
  const mustWait = request.autoplay && playbacks.autoplayTaken(playback.channelId, playback.id);
  playbacks.begin(saved, {
    channelId: playback.channelId,
    autoplayLeft: request.autoplay && !mustWait ? AUTOPLAY_ROUNDS : 0,
  });
  services.quotas.release(interaction);
  log.info(
    { playback: playback.id, guild: playback.guildId, channel: playback.channelId },
    `Started /${request.game}.`,
  );

  const paused = mustWait ? '\nAnother game in this channel is on Autoplay, so yours starts paused.' : '';
  // The angle brackets keep Discord from showing a preview outside the spoiler.
  const link = `Your link to the results. It gives away the ending: ||<${created.url}>||${paused}`;
  // The game is under way whether or not this arrives.
  await interaction
    .tell(link)
    .catch((err: unknown) => log.warn({ playback: playback.id, err }, 'Could not give the host the link.'));
}

/** The way from a user's files to round 1, for both games. */
export async function play(
  interaction: Interaction,
  request: PlayRequest,
  getFiles: () => Promise<(InputFile | undefined)[]>,
  services: Services,
): Promise<void> {
  requirePermissions(interaction.event, { newThread: request.thread });
  services.quotas.reserveGame(interaction);
  await interaction.defer('everyone');

  const { route, files: slots } = GAME_COMMANDS[request.game];
  const files = await getFiles();
  const parts = Object.fromEntries(slots.map(({ part }, index) => [part, files[index]]));
  const answer = await services.functions.play(route, {
    ...parts,
    seed: request.seed,
    sort: request.sort,
    strict: request.strict,
  });
  if (answer.ok) await present(interaction, request, answer.value, services);
  else await interaction.reply(refusalPost(answer));
}

/** `/battle` and `/session`. */
export async function playCommand(
  game: PlayRequest['game'],
  interaction: Interaction,
  options: Options,
  services: Services,
): Promise<void> {
  const request = playRequest(game, options);
  const attachments = GAME_COMMANDS[game].files.map(({ option }) => options.attachment(option));
  if (attachments[0]) {
    const downloadAll = (): Promise<(InputFile | undefined)[]> =>
      Promise.all(
        attachments.map(async (attachment) => attachment && download(attachment, services.fileOrigins)),
      );
    return play(interaction, request, downloadAll, services);
  }
  if (attachments.some(Boolean))
    throw new Declined('A session needs its party. Attach characters.txt as `characters` too.');
  requirePermissions(interaction.event, { newThread: request.thread });
  await interaction.openForm(formFor(request));
}
