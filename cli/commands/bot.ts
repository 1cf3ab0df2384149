import pTimeout from 'p-timeout';
import { Bot } from '../../bot/bot.js';
import { DEAD_MINUTES, watchGateway } from '../../bot/discord/watchdog.js';
import { createLogger } from '../../bot/log.js';
import { isLoopback } from '../../bot/loopback.js';
import { EXIT, Failure } from '../failure.js';
import { reportHealth } from '../health-file.js';
import { openFunctions } from '../open-functions.js';
import { openStore } from '../open-store.js';
import { loadSettings } from '../settings.js';
import { stopOnSignal } from '../shutdown.js';
import { remark } from '../terminal.js';
import { workerJobs } from '../workers.js';

/** Heavy jobs at once. docs/performance.md has the memory that each way comes to. */
const THREADS = { functionsInside: 3, functionsElsewhere: 2 };

const STOP_MS = 25_000;
const GATEWAY_DEAD = `Discord's gateway has been down for ${DEAD_MINUTES} minutes, so the bot is stopping for Compose, systemd or Fargate to start it again.`;

/** Games matter more than their log, so a full disk or a closed pipe does not end the bot, as it does other commands. */
function outliveTheLog(): void {
  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners('error').on('error', () => {});
  process.stdout.once('error', ({ message }: Error) =>
    remark(
      `The log cannot be written (${message}). The bot plays on without it. Free some space, and it is written again.`,
      'red',
    ),
  );
}

function exitWith({ message }: Error): never {
  remark(message, 'red');
  process.exit(EXIT.refused);
}

export async function bot(): Promise<void> {
  const settings = loadSettings();
  const { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl, SPELLBRAWL_RUN_URL: runUrl } = settings;
  if (!token)
    throw new Failure(
      'DISCORD_TOKEN is not set. Put DISCORD_TOKEN=your-token in the environment, or in a file named .env here.',
      EXIT.usage,
    );

  outliveTheLog();
  const log = createLogger(token, process.stdout);
  for (const event of ['unhandledRejection', 'uncaughtException'])
    process.on(event, (err) => log.error({ err }, 'Unexpected error.'));
  const store = await openStore(settings);
  const jobsFor = workerJobs(runUrl ? THREADS.functionsElsewhere : THREADS.functionsInside);
  const logError = (err: Error): void => log.error({ err }, 'A function failed.');
  const { transports, publicUrl } = await openFunctions(settings, { store, jobsFor, logError });

  const running = new Bot({
    token,
    apiUrl,
    store,
    transports,
    jobsFor,
    log,
    contact: settings.SPELLBRAWL_CONTACT,
    onFailure: exitWith,
  });
  stopOnSignal(() => running.stop());
  // In a terminal nothing would start the bot again, so there it keeps trying to reconnect.
  if (!process.stdout.isTTY)
    watchGateway(
      () => !running.needsRestart,
      () =>
        void pTimeout(running.stop(), { milliseconds: STOP_MS, message: false }).finally(() =>
          exitWith(new Error(GATEWAY_DEAD)),
        ),
    );
  const { SPELLBRAWL_HEALTH_FILE: healthFile } = settings;
  const reportHealthNow = healthFile ? reportHealth(running, healthFile, log) : undefined;
  await running.start().catch(exitWith);
  reportHealthNow?.();
  if (publicUrl && isLoopback(publicUrl)) {
    log.warn(
      `Result links (${publicUrl}) open only on this machine. To share them, set SPELLBRAWL_PUBLIC_URL.`,
    );
  }
  if (!settings.SPELLBRAWL_CONTACT)
    log.warn(
      'SPELLBRAWL_CONTACT is not set, so members cannot report a problem to you. Discord requires a way to. Set it to an email address or a link.',
    );
}
