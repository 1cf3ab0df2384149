import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NEW_SERVER } from '../../bot/members/server.js';
import { replyTo } from '../discord/audience.js';
import { user } from '../discord/people.js';
import { StandIn } from '../discord/stand-in.js';
import { GUILD_ID } from '../discord/world.js';
import { scratchFolder } from '../support/files.js';
import { CLI } from '../support/processes.js';
import { times } from '../support/rosters.js';
import { launch } from './bots.js';
import { figure, milliseconds, printTable, spread } from './report.js';

const [TOURNAMENTS, ENTRANTS, DUELS, MEMBERS] = [1000, 48, 20_000, 300];

const game = (number, size) => ({
  id: number.toString(16).padStart(12, '0'),
  resultId: number.toString(16).padStart(32, '0'),
  at: number,
  entrants: times(size, (seat) => ({
    owner: user((7 * number + seat) % MEMBERS).id,
    wizard: 'Bramarva the Lucky',
    place: seat === 0 ? 1 : 2 ** Math.floor(Math.log2(seat)) + 1,
    ...(size > 2 && { points: 1 }),
  })),
});

function storeSeason(cwd) {
  const picks = Object.fromEntries(times(100, (number) => [user(number).id, 3]));
  const tournaments = times(TOURNAMENTS, (number) => ({
    ...game(number, ENTRANTS),
    name: 'Friday',
    season: 1,
    counts: true,
    picks,
    matches: times(ENTRANTS - 1, (a) => ({ a, b: a + 1, winner: a })),
  }));
  const documents = {
    servers: { ...NEW_SERVER, tournaments },
    duels: { format: 1, duels: times(DUELS, (number) => game(number, 2)) },
  };
  for (const [folder, document] of Object.entries(documents)) {
    mkdirSync(join(cwd, '.spellbrawl', folder), { recursive: true });
    writeFileSync(join(cwd, '.spellbrawl', folder, `${GUILD_ID}.json`), JSON.stringify(document));
  }
}

/** Each command is timed on a bot that has just started, and then for ten more members, each with a new wizard. */
export async function benchRecords() {
  const rows = [];
  for (const name of ['standings', 'wizard']) {
    const [discord, cwd] = [await StandIn.start(), scratchFolder()];
    storeSeason(cwd);
    const bot = await launch(discord, [CLI, 'bot'], cwd);
    const taken = [];
    for (const by of times(11, user))
      taken.push(await milliseconds(() => replyTo(discord.command(name, {}, { by }))));
    rows.push({
      Command: `/${name}`,
      'The first, ms': figure(taken[0]),
      'Later ones, ms': spread(taken.slice(1)),
    });
    await bot.kill();
    discord.close();
  }
  printTable(`A server with ${figure(TOURNAMENTS)} tournaments and ${figure(DUELS)} duels`, rows);
}
