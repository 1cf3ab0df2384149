import { newSeed as randomSeed } from '../functions/ids.js';
import type { Store } from '../functions/store/store.js';
import { ClockWatch } from './async/clock-watch.js';
import { Chat } from './discord/chat.js';
import { FixIt } from './discord/fix-it.js';
import type { RequestQueue } from './discord/request-queue.js';
import type { Services } from './features/feature.js';
import type { JobsFor } from './games/game.js';
import { FunctionsClient, type Transports } from './games/results/functions-client.js';
import { GameCache } from './games/results/game-cache.js';
import type { Logger } from './log.js';
import { Activity } from './members/activity.js';
import { Bans } from './members/bans.js';
import { DisplayNames } from './members/display-names.js';
import { DUEL_LOGS } from './members/duel-log.js';
import { Launcher } from './members/launcher.js';
import { Members } from './members/members.js';
import { PerServer } from './members/per-server.js';
import { Presence } from './members/presence.js';
import { Quotas } from './members/quotas.js';
import { Records } from './members/records.js';
import { SERVERS } from './members/server.js';
import { SERVER_SETTINGS } from './members/settings.js';
import { Playbacks } from './playback/playbacks.js';
import type { Timing } from './playback/timing.js';

export interface ServiceOptions {
  /** Where playbacks and members are kept. */
  store: Store;
  transports: Transports;
  jobsFor: JobsFor;
  log: Logger;
  botId: () => string;
  applicationId: () => string;
  /** Undefined until the gateway has listed the bot's servers. */
  isInServer: (guildId: string) => boolean | undefined;
  /** Where attachments may be downloaded from. */
  fileOrigins: string[];
  /** How users reach the operator. */
  contact?: string;
  timing: Timing;
  /** Draws the seed of a members' game or a rolled wizard. Tests give their own. */
  newSeed?: () => string;
}

/** Sweeps the store at the first call, and again only if that failed. */
function sweepingOnce(store: Store): () => Promise<void> {
  let sweeping: Promise<void> | undefined;
  return async () => {
    sweeping ??= store.sweep?.().catch((error: unknown) => {
      sweeping = undefined;
      throw error;
    });
    await sweeping;
  };
}

export function createServices(options: ServiceOptions, requests: RequestQueue): Services {
  const { store, transports, jobsFor, log, timing, newSeed = randomSeed } = options;
  const functions = new FunctionsClient(transports);
  const games = new GameCache(functions, jobsFor, (err) =>
    log.warn({ err }, 'A chart or win chance was left out.'),
  );
  const presence = new Presence(options);
  const settings = new PerServer(SERVER_SETTINGS, { store, log, presence });
  const bans = new Bans(settings);
  const isBanned = bans.has.bind(bans);
  const isModerated = (guildId: string, userId: string): boolean =>
    isBanned(guildId, userId) || settings.peek(guildId).hidden.includes(userId);
  const playbacks = new Playbacks({ ...options, requests, games, functions, isBanned });
  const quotas = new Quotas(playbacks);
  const servers = new PerServer(SERVERS, { store, log, presence });
  const duelLogs = new PerServer(DUEL_LOGS, { store, log, presence });
  return {
    ...options,
    rest: requests.as('asked'),
    unhurriedRest: requests.as('step'),
    chat: new Chat(requests),
    editGapMs: timing.autoplayDelayMs,
    functions,
    games,
    playbacks,
    launcher: new Launcher({ functions, games, playbacks, quotas, log }),
    members: new Members(store, log, jobsFor, newSeed),
    servers,
    duelLogs,
    records: new Records({ store, log, presence, servers, duelLogs }),
    settings,
    bans,
    displayNames: new DisplayNames(requests.as('asked'), isModerated),
    clock: new ClockWatch(timing.steadyClockMs),
    presence,
    quotas,
    activity: new Activity(),
    deleteDraftsOnce: sweepingOnce(store),
    fixIt: new FixIt(),
    newSeed,
  };
}
