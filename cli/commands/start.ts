import { playTournament } from '../../core/api/play.js';
import { narrate } from '../../core/api/narrate.js';
import { summarise } from '../../core/api/summarise.js';
import wizards from '../../examples/wizards.txt?raw';
import { newSeed } from '../../functions/ids.js';
import { loadSettings } from '../settings.js';
import { accept, print, printRounds } from '../terminal.js';

const HOW_TO_GET_A_TOKEN = `
That was an example, since DISCORD_TOKEN is not set. To play in Discord:
1. Create an application at https://discord.com/developers/applications, and under Bot press Reset Token.
2. Put DISCORD_TOKEN=your-token in a file named .env here, start again, and open the invite link that is shown.
`;

/** What `npm start` runs. */
export async function start(): Promise<void> {
  if (loadSettings().DISCORD_TOKEN) return (await import('./bot.js')).bot();
  const record = accept(
    playTournament({ name: 'wizards.txt', bytes: new TextEncoder().encode(wizards) }, { seed: newSeed() }),
  );
  await printRounds(narrate(record), false);
  await print(`\n${summarise(record)}${HOW_TO_GET_A_TOKEN}`);
}
