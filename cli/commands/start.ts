import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { playTournament } from '../../core/api/play.js';
import type { TournamentRecord } from '../../core/api/record.js';
import { resultFiles } from '../../core/api/result-files.js';
import { cleanText } from '../../core/text/words.js';
import { stagesOf } from '../../core/wizards/tournament/bracket.js';
import { narrateBattleAt, narrateChampions, narrateMatch } from '../../core/wizards/tournament/narrate.js';
import { OWNER_ONLY } from '../../functions/store/disk.js';
import { EXAMPLE_PAGES } from '../open-store.js';
import { whyUnwritable } from '../output-places.js';
import { loadSettings, type Settings } from '../settings.js';
import { stopOnSignal } from '../shutdown.js';
import { accept, print } from '../terminal.js';
import wizards from '../../examples/wizards.txt?raw';

const ROSTER = { name: 'wizards.txt', bytes: new TextEncoder().encode(wizards) };
/** Fixed, since another game might not fit on one screen. */
const SEED = 'example';

const HOW_TO_GET_A_TOKEN = `To play in Discord (docs/deploying.md has every step):
1. At https://discord.com/developers/applications, press New Application.
2. Under Bot, press Reset Token. Put DISCORD_TOKEN=your-token in a file .env.
3. Stop this if it is running, run npm start, and open its invite link.`;

/** The matches before the final in a line each, and then the final's last round. */
function highlights(record: TournamentRecord): string[] {
  const earlier = stagesOf(record).slice(0, -1);
  const lastRound = narrateBattleAt(record, record.battles.length - 1).at(-1) ?? '';
  return [
    ...earlier.flatMap(({ name, matches }) =>
      matches.map((match) => `${name}: ${narrateMatch(record, match)}`),
    ),
    `Final: ${lastRound.trimEnd().replaceAll('\n', '\n  ')}`,
    `${narrateChampions(record)}!`,
  ];
}

/** Among the bot's own files, where it can replace nothing of the user's. Returns what to say of it. */
async function writePages(record: TournamentRecord, folder: string): Promise<string> {
  const { renderPage } = await import('../../functions/page/render.js');
  const { renderWorkshop } = await import('../../functions/page/workshop-page.js');
  const replay = resolve(folder, EXAMPLE_PAGES.replay);
  const workshop = resolve(folder, EXAMPLE_PAGES.workshop);
  try {
    await mkdir(folder, { recursive: true, mode: OWNER_ONLY.folder });
    await writeFile(replay, renderPage(record, resultFiles(record, { 'roster.txt': ROSTER.bytes })));
    await writeFile(workshop, renderWorkshop('file'));
    return `To watch every round, open ${pathToFileURL(replay).href}\nTo try your own wizards, open ${pathToFileURL(workshop).href}`;
  } catch (error) {
    return `There is no replay page or workshop. ${cleanText(folder)}: ${whyUnwritable(error as NodeJS.ErrnoException)}`;
  }
}

async function playInBrowser(settings: Settings): Promise<void> {
  const { serveLocalPage } = await import('../local-page.js');
  const url = await serveLocalPage(settings);
  stopOnSignal(async () => {});
  const invitation = [
    'DISCORD_TOKEN is not set, so play in your browser for now. Open',
    '',
    `    ${url}`,
    '',
    'Pick an example or drop a file, press Play, and then ▶️ for each round.',
    'It ends with a link to the results. Ctrl-C stops this.',
  ];
  await print(`${invitation.join('\n')}\n\n${HOW_TO_GET_A_TOKEN}\n`);
}

/** What `npm start` runs. */
export async function start(): Promise<void> {
  const settings = loadSettings();
  if (settings.DISCORD_TOKEN) return (await import('./bot.js')).bot();
  if (process.stdout.isTTY) return playInBrowser(settings);
  const record = accept(playTournament(ROSTER, { seed: SEED, format: 'knockout' }));
  const paragraphs = [
    ['DISCORD_TOKEN is not set, so here is an example tournament.', ...highlights(record)].join('\n'),
    await writePages(record, settings.SPELLBRAWL_DATA_DIR),
    HOW_TO_GET_A_TOKEN,
  ];
  await print(`${paragraphs.join('\n\n')}\n`);
}
