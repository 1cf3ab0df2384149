import { type APIChannel, RESTJSONErrorCodes, Routes } from 'discord.js';
import pTimeout from 'p-timeout';
import type { Created } from '../../../core/api/answers.js';
import type { Refusal } from '../../../core/text/problems.js';
import { ARROW } from '../../discord/arrow.js';
import type { Interaction } from '../../discord/interaction.js';
import {
  canHaveThread,
  missingPermissions,
  requireMembership,
  requirePermissions,
} from '../../discord/permissions.js';
import { ask, isDenied } from '../../discord/rest.js';
import { Declined } from '../../errors.js';
import { noteLines } from '../../messages/findings.js';
import { BLANK, md } from '../../messages/markdown.js';
import { compose, type Post } from '../../messages/post.js';
import { WAIT_FOR_EXTRAS_MS } from '../../games/extra.js';
import type { Game } from '../../games/game.js';
import type { PlaybackPlan } from '../../playback/playback.js';
import type { LateChanges } from '../../playback/playbacks.js';
import { AUTOPLAY_ROUNDS } from '../../playback/step.js';
import { LIVE_TAKEN } from '../../playback/trouble.js';
import { FILE_COMMANDS, type FileRequest } from './file-commands.js';
import { gameParts } from './options.js';
import { screenUploads } from './screening.js';
import type { FileServices } from './file-services.js';
import type { PendingUploads } from './uploads.js';

function introduction(game: Game, request: FileRequest, { seed, notes }: Created): Post {
  const draft = game.introduction();
  const who = request.control === 'host' ? 'the host taps' : 'tap';
  const seedWasChosen = request.seed !== undefined && seed !== null;
  const foot = [
    BLANK,
    request.live
      ? md`It plays by itself, below.`
      : md`For the next round, ${who} the ${ARROW} under the newest round. Or press **Autoplay** there, and just watch.`,
    ...(seedWasChosen ? [md`-# The host chose the seed, and so could have tried this game beforehand.`] : []),
  ];
  return compose({ ...draft, body: [...noteLines(notes), ...draft.body], foot });
}

function planOf(
  interaction: Interaction,
  request: FileRequest,
  facts: Pick<PlaybackPlan, 'canSkip'>,
  resultUrl: string,
): PlaybackPlan {
  return {
    id: interaction.logId,
    resultUrl,
    guildId: interaction.guildId,
    channelId: interaction.channelId,
    hostId: interaction.person.id,
    control: request.control,
    ...facts,
    inLiveView: request.live,
    maxFileBytes: interaction.maxFileBytes,
    messageId: interaction.event.id,
    autoplayLeft: 0,
  };
}

/** The new thread's id, or the channel's if one cannot be made. */
async function openThread(
  interaction: Interaction,
  messageId: string,
  name: string,
  { rest, log }: FileServices,
): Promise<string> {
  const { channelId, logId } = interaction;
  try {
    return (await ask<APIChannel>(rest.post(Routes.threads(channelId, messageId), { body: { name } }))).id;
  } catch (err) {
    // A retried request. A thread has the id of the message that it starts from.
    if (isDenied(err, RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage)) return messageId;
    log.warn({ playback: logId, err }, 'Could not start a thread, so playing in the channel.');
    const lacking = missingPermissions(interaction.event);
    if (!lacking) return channelId;
    // In place of the introduction, since no game will follow it.
    await interaction.reply({ content: `I could not start a thread. ${lacking}` });
    throw new Declined('No game was started. Try again once I may post here, or start a thread.');
  }
}

/** A live game keeps its channel's slot from the start, unless it is to have a thread of its own. */
function holdsSlot({ live, thread }: FileRequest, { event }: Interaction): boolean {
  return live && !(thread && canHaveThread(event));
}

/** Introduces a stored result, and hands it to playback. */
async function present(
  interaction: Interaction,
  request: FileRequest,
  created: Created,
  services: FileServices,
): Promise<void> {
  const { games, playbacks, log } = services;
  const { post, ...facts } = await games.use(
    { resultUrl: created.url, turnId: interaction.person.id },
    async (game) => {
      await pTimeout((request.live ? game.live : game.rounds).prepare(0), {
        milliseconds: WAIT_FOR_EXTRAS_MS,
        message: false,
      });
      return {
        post: introduction(game, request, created),
        canSkip: game.canSkipChapters,
      };
    },
  );

  const introduce = async (): Promise<LateChanges> => {
    const replyId = await interaction.reply(post);
    const channelId =
      request.thread && canHaveThread(interaction.event)
        ? await openThread(interaction, replyId, FILE_COMMANDS[request.command].title, services)
        : interaction.channelId;
    const hasSlot =
      holdsSlot(request, interaction) ||
      !playbacks.slots.isTaken(channelId, request.live ? 'live' : 'autoplay');
    const mayAutoplay = (request.autoplay || request.live) && hasSlot;
    return { channelId, autoplayLeft: mayAutoplay ? AUTOPLAY_ROUNDS : 0 };
  };
  const { playback } = await playbacks.start(planOf(interaction, request, facts, created.url), {
    introduce,
    caller: interaction,
  });
  services.quotas.release(interaction);
  log.info(
    { playback: playback.id, guild: playback.guildId, channel: playback.channelId },
    `Started /${request.command}.`,
  );

  const paused =
    (request.autoplay || request.live) && playback.autoplayLeft === 0
      ? '\nAnother game in this channel is on Autoplay, so yours starts paused.'
      : '';
  // The angle brackets keep Discord from showing a preview outside the spoiler.
  const link = `Your link to the results. It gives away the ending: ||<${created.url}>||${paused}`;
  // The game is under way whether or not this arrives.
  await interaction
    .tell(link)
    .catch((err: unknown) => log.warn({ playback: playback.id, err }, 'Could not give the host the link.'));
}

/** Plays a user's files, and posts round 1. If the files are refused, it returns why. */
export async function play(
  interaction: Interaction,
  request: FileRequest,
  uploads: PendingUploads,
  services: FileServices,
): Promise<Refusal | undefined> {
  const userId = interaction.person.id;
  const { logId: id, guildId, channelId } = interaction;
  requirePermissions(interaction.event, { newThread: request.thread });
  services.quotas.reserveGame(interaction);
  if (
    holdsSlot(request, interaction) &&
    !services.playbacks.slots.hold({ id, slot: 'live', hostId: userId, guildId, channelId })
  )
    throw new Declined(LIVE_TAKEN);
  await interaction.defer('everyone');
  await requireMembership(interaction.event, services.rest);

  const route = request.command === 'session' ? '/sessions' : '/battles';
  const answer = await services.uploadTurns.take(userId, uploads, async (files) => {
    const refused = await screenUploads(interaction, files, services.jobsFor);
    return (
      refused ?? services.functions.play(route, { ...files, ...gameParts(request.command, request) }, userId)
    );
  });
  if (!answer.ok) return answer;
  await services.members.noteResult(userId, answer.value.id).catch(async (error: unknown) => {
    // `/forget` could never find this result, and nobody has its link.
    await services.functions.deleteResult(answer.value.id, userId).catch(() => undefined);
    throw error;
  });
  await present(interaction, request, answer.value, services);
  return undefined;
}
