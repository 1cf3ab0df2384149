import { type APIChannel, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { Created } from '../../core/api/answers.js';
import type { InputFile } from '../../core/text/decode.js';
import { ARROW } from '../discord/arrow.js';
import { download } from '../discord/attachments.js';
import { CommandOptions, type Interaction } from '../discord/interaction.js';
import { canHaveThread, requirePermissions } from '../discord/permissions.js';
import { ask, isDenied } from '../discord/rest.js';
import { Declined } from '../errors.js';
import { noteLines, refusalPost } from '../format/findings.js';
import { BLANK, md } from '../format/markdown.js';
import { compose, MAX_ATTACHMENT_BYTES, type Post } from '../format/post.js';
import { atMost, WAIT_FOR_EXTRAS_MS } from '../games/extra.js';
import type { Game } from '../games/game.js';
import type { PlaybackPlan } from '../playback/playback.js';
import { AUTOPLAY_ROUNDS } from '../playback/step.js';
import { formFor } from './form.js';
import { gameParts, typedOptions } from './options.js';
import { GAME_COMMANDS, type PlayRequest } from './play-request.js';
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

function planOf(interaction: Interaction, request: PlayRequest, game: Game, resultUrl: string): PlaybackPlan {
  return {
    id: interaction.logId,
    resultUrl,
    guildId: interaction.guildId,
    channelId: interaction.channelId,
    hostId: interaction.person.id,
    control: request.control,
    canSkip: game.canSkipChapters,
    maxFileBytes: Math.min(MAX_ATTACHMENT_BYTES, interaction.event.attachment_size_limit || Infinity),
    messageId: interaction.event.id,
    autoplayLeft: 0,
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

  const { playback } = await playbacks.start(planOf(interaction, request, game, created.url), async () => {
    const replyId = await interaction.reply(introduction(game, request, created));
    const channelId =
      request.thread && canHaveThread(interaction.event)
        ? await openThread(interaction, replyId, GAME_COMMANDS[request.game].title, services)
        : interaction.channelId;
    const mayAutoplay = request.autoplay && !playbacks.autoplayTaken(channelId, interaction.logId);
    return { channelId, autoplayLeft: mayAutoplay ? AUTOPLAY_ROUNDS : 0 };
  });
  services.quotas.release(interaction);
  log.info(
    { playback: playback.id, guild: playback.guildId, channel: playback.channelId },
    `Started /${request.game}.`,
  );

  const paused =
    request.autoplay && playback.autoplayLeft === 0
      ? '\nAnother game in this channel is on Autoplay, so yours starts paused.'
      : '';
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
    ...gameParts(request.game, request),
  });
  if (answer.ok) await present(interaction, request, answer.value, services);
  else await interaction.reply(refusalPost(answer));
}

/** `/battle` and `/session`. */
export async function playCommand(
  game: PlayRequest['game'],
  interaction: Interaction,
  typed: CommandOptions,
  services: Services,
): Promise<void> {
  const request = { game, ...typedOptions(game, typed) };
  const attachments = GAME_COMMANDS[game].files.map(({ option }) => typed.attachment(option));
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
