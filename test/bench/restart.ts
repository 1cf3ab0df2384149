import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { postNumber, postsIn, readyRound, replyTo } from '../discord/audience.js';
import { user } from '../discord/people.js';
import { StandIn } from '../discord/stand-in.js';
import { file, projectFile, ROOT, scratchFolder } from '../support/files.js';
import { until } from '../support/processes.js';
import { times } from '../support/rosters.js';
import { launch } from './bots.js';
import { figure, milliseconds, printTable } from './report.js';

const OPEN = 2000;
const MODELS = ['challenges/e1ef14474e53.json', 'sign-ups/517e9b1d9575.json', 'sign-ups/8980be9c7fa4.json']
  .map((key) => ({
    folder: key.split('/')[0],
    model: JSON.parse(readFileSync(join(ROOT, 'test/fixtures/members', key), 'utf8')),
  }))
  .filter(({ model }) => !model.draw);

/** They are in format 1, which does not record what a message says, so each is edited once. That is the worst case. */
function storeOpenMessages(discord, cwd) {
  for (let number = 0; number < OPEN; number++) {
    const { folder, model } = MODELS[number % MODELS.length];
    const [id, channel] = [number.toString(16).padStart(12, '0'), discord.addChannel()];
    const place = { id, channelId: channel.id, messageId: discord.addMessage(channel, {}).id };
    const recent = { lastActiveAt: Date.now(), lapsesAt: Date.now() + 3_600_000, startsAt: null };
    mkdirSync(join(cwd, '.spellbrawl', folder), { recursive: true });
    writeFileSync(
      join(cwd, '.spellbrawl', folder, `${id}.json`),
      JSON.stringify({ ...model, ...place, ...recent }),
    );
  }
}

const answered = (interaction) => until(() => interaction.replies[0]?.thinking === false, 'a reply', 120_000);

async function measure(name, cli) {
  const [discord, cwd] = [await StandIn.start(), scratchFolder()];
  let bot = await launch(discord, [cli, 'bot'], cwd);
  try {
    discord.command('battle', { file: projectFile('examples/wizards.txt') });
    await readyRound(discord.channel, 1);
    await bot.kill('SIGTERM');
    storeOpenMessages(discord, cwd);
    bot = await launch(discord, [cli, 'bot'], cwd);
    discord.react(postsIn(discord.channel)[0]);
    const [arrow, duel] = await Promise.all([
      milliseconds(() => until(() => postsIn(discord.channel)[1], 'round 2', 120_000)),
      milliseconds(() =>
        answered(discord.command('duel', {}, { by: user(77), channel: discord.addChannel() })),
      ),
    ]);
    return { Bot: name, '▶️ to round, ms': figure(arrow), '/duel to challenge, ms': figure(duel) };
  } finally {
    await bot.kill();
    discord.close();
  }
}

export async function benchRestart(builds) {
  const rows = [];
  for (const [name, cli] of Object.entries(builds)) rows.push(await measure(name, cli));
  printTable(`Just after a restart with ${figure(OPEN)} open sign-ups and challenges`, rows);
}

/** A new member joins while six others' odds on 1,000 characters are being worked out. */
export async function benchFirstJoin(builds) {
  const crowd = file('Name,HP,AC,Move,Damage,Team,Count\nA,50,12,Axe,d8,A,500\nB,50,12,Axe,d8,B,500');
  const rows = [];
  for (const [name, cli] of Object.entries(builds)) {
    const discord = await StandIn.start();
    const bot = await launch(discord, [cli, 'bot'], scratchFolder());
    await replyTo(discord.command('tournament'));
    const signUp = await postNumber(discord.channel, 1);
    times(6, (number) => discord.command('odds', { file: crowd }, { by: user(number) }));
    await until(() => discord.downloads.length === 6);
    rows.push({
      Bot: name,
      'Join, ms': figure(await milliseconds(() => answered(discord.press(signUp, 'Join')))),
    });
    await bot.kill();
    discord.close();
  }
  printTable('A first Join, behind six heavy odds', rows);
}
