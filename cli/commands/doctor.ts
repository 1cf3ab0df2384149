import { existsSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Bot } from '../../bot/bot.js';
import type { Transports } from '../../bot/games/results/functions-client.js';
import { createLogger } from '../../bot/log.js';
import { cleanText, count } from '../../core/text/words.js';
import { DAMAGED_FOLDER } from '../../functions/store/damaged.js';
import type { Store } from '../../functions/store/store.js';
import { checkChannel } from '../doctor/channel-checks.js';
import { Checklist, type CheckResult } from '../doctor/checklist.js';
import { checkDiscord, doctorsRest } from '../doctor/discord-checks.js';
import { checkFunctions, functionsFor } from '../doctor/function-checks.js';
import { checkNode, checkSettings, withoutSecrets } from '../doctor/local-checks.js';
import { checkStore } from '../doctor/store-checks.js';
import { EXIT } from '../failure.js';
import { openStore } from '../open-store.js';
import type { Settings } from '../settings.js';
import { onFirstSignal } from '../shutdown.js';
import { print, printJson, remark } from '../terminal.js';
import { workerJobs } from '../workers.js';

export interface DoctorFlags {
  channel?: string;
  discord?: boolean;
  json?: boolean;
}

/** A bot is made only to list its commands. It is never started, so a running one is not disturbed. */
function commandsOfThisRelease(store: Store, transports: Transports): object[] {
  const log = createLogger('', { write: () => {} });
  return new Bot({ token: '', store, transports, log, jobsFor: workerJobs(1), onFailure: () => {} }).commands;
}

/** The folders that the checks would make, innermost first. */
function missingFolders({ SPELLBRAWL_BUCKET: bucket, SPELLBRAWL_DATA_DIR: root }: Settings): string[] {
  return bucket
    ? []
    : [DAMAGED_FOLDER, 'results', '.']
        .map((folder) => resolve(root, folder))
        .filter((path) => !existsSync(path));
}

/** Discord, and the store with the functions, are checked side by side. A check that needs a failed one is left out. */
async function checkInstallation(
  settings: Settings,
  { channel: channelId, discord: withDiscord = true }: DoctorFlags,
): Promise<CheckResult[]> {
  const { DISCORD_TOKEN: token, DISCORD_API_URL: api } = settings;
  const discord = new Checklist();
  const storage = new Checklist();
  const games = new Checklist();
  const made = missingFolders(settings);
  const store = await openStore(settings);
  const functions = await functionsFor(settings, store);
  const rest = token ? doctorsRest(token, api) : undefined;

  const checkChat = async (): Promise<void> => {
    const hasToken = await checkDiscord(discord, rest, commandsOfThisRelease(store, functions.transports));
    if (rest && hasToken && channelId) await checkChannel(discord, rest, channelId);
  };
  const storeWorks = checkStore(storage, store, settings);
  const checkGames = async (): Promise<void> => {
    if (settings.SPELLBRAWL_RUN_URL || (await storeWorks)) await checkFunctions(games, functions, settings);
  };
  await Promise.all([withDiscord ? checkChat() : Promise.resolve(), storeWorks, checkGames()]);

  functions.close();
  // Only an empty folder can be removed, so nothing that a bot has written meanwhile is lost.
  for (const folder of made) await rmdir(folder).catch(() => {});
  return [discord, storage, games].flatMap(({ results }) => results);
}

export async function doctor(flags: DoctorFlags): Promise<void> {
  const { channel, json } = flags;
  onFirstSignal(() =>
    remark('Finishing the checks, so that nothing is left behind. To stop at once, press Ctrl-C again.'),
  );
  const local = new Checklist();
  await checkNode(local);
  const settings = await checkSettings(local);
  const checks = [...local.results, ...(settings ? await checkInstallation(settings, flags) : [])].map(
    (check) => ({
      ...check,
      detail: cleanText(withoutSecrets(check.detail).replaceAll('\n', ' ')),
    }),
  );

  const failed = checks.filter(({ ok }) => !ok).length;
  const lines = checks.map(({ name, ok, detail }) => `${ok ? 'ok  ' : 'FAIL'}  ${name}: ${detail}`);
  const hint =
    flags.discord === false
      ? ' Discord was not checked.'
      : channel
        ? ''
        : ' To check posting too, add --channel and the id of a channel.';
  const verdict =
    failed > 0
      ? `${count(failed, 'check')} failed. Fix the first, and run this again.`
      : `All ${checks.length} checks passed.${hint}`;
  await (json ? printJson({ checks }) : print(`${lines.join('\n')}\n\n${verdict}\n`));
  // A request that timed out may still be open, and must not keep the command waiting.
  process.stdout.write('', () => process.exit(failed > 0 ? EXIT.refused : EXIT.done));
}
