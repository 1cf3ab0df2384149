import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { postNumber, postsIn } from '../discord/audience.js';
import { GUEST, user } from '../discord/people.js';
import { StandIn } from '../discord/stand-in.js';
import { file, projectFile, scratchFolder } from '../support/files.js';
import { HOSTILE_FILES } from '../support/hostile-files.js';
import { CLI, startCli, until } from '../support/processes.js';
import { longestName, rosterText, spacedParty, times } from '../support/rosters.js';
import { launch, megabytes } from './bots.js';
import { figure, milliseconds, printTable, spread } from './report.js';

const IDLE_MS = 20_000;
const hostile = (kind) => file(HOSTILE_FILES[kind](MAX_FILE_BYTES));
const twins = (hp) => file(rosterText(2, `POW: 12\nDEF: 15\nHP: ${hp}`));
const SMALL = projectFile('examples/wizards.txt');

/** The heaviest of each kind of command, each as [name, options]. */
function hostileMix() {
  const party = spacedParty(1000, 20_000);
  const longNames = rosterText(
    100,
    `POW: 12\nDEF: 15\n${times(16, (index) => `ATT: 1 9 ${longestName(index)}`).join('\n')}`,
    longestName,
  );
  return [
    ...[500, 700, 850, 1000, 1_000_000].flatMap((hp) => times(3, () => ['battle', { file: twins(hp) }])),
    ...[700, 1000].map((hp) => ['odds', { file: twins(hp) }]),
    ['odds', { file: projectFile('test/cases/odds/every-field.txt') }],
    ...['short lines', 'bad fields', 'commented rows', 'near misses'].flatMap((kind) => [
      ['check', { file: hostile(kind) }],
      ['battle', { file: hostile(kind) }],
    ]),
    ['check', { file: hostile('short lines'), session: hostile('short lines') }],
    ['session', { characters: hostile('short lines'), session: hostile('short lines') }],
    ...times(4, () => ['session', { characters: file(party.characters), session: file(party.session) }]),
    ...times(4, () => ['battle', { file: file(longNames) }]),
  ];
}

const answered = (interaction) => until(() => interaction.replies[0]?.thinking === false, 'a reply', 600_000);

async function playAndFinish(discord, [name, options], by) {
  const channel = discord.addChannel();
  const command = discord.command(name, options, { by, channel });
  await answered(command);
  const { content } = command.replies[0];
  if (/Something went wrong|Sorry/.test(content)) throw new Error(`/${name}: ${content}`);
  if (!content.includes('▶')) return;
  discord.press(await until(() => postsIn(channel)[0], 'round 1', 600_000), 'Finish', { by });
  await until(() => postsIn(channel)[1], 'the ending', 600_000);
}

async function withBot(env, task) {
  const discord = await StandIn.start();
  const bot = await launch(discord, [CLI, 'bot'], scratchFolder(), env);
  try {
    return await task(discord, bot);
  } finally {
    await bot.kill();
    discord.close();
  }
}

async function memoryUnderMix(discord, bot) {
  const before = megabytes(bot, 'VmRSS');
  const commands = hostileMix();
  const games = [];
  // A user for each, since nothing then holds them back.
  for (const [index, command] of commands.entries()) {
    games.push(playAndFinish(discord, command, user(index)));
    await sleep(50);
  }
  await Promise.all(games);
  await sleep(IDLE_MS);
  return {
    Commands: commands.length,
    'At the start, MB': figure(before),
    'Peak MB': figure(megabytes(bot, 'VmHWM')),
    '20 seconds after, MB': figure(megabytes(bot, 'VmRSS')),
  };
}

export async function benchMemory() {
  const server = startCli(['serve', '--port', '0']);
  try {
    const [url] = await server.says(/http:\S+/);
    printTable('Memory under a hostile mix', [
      { Functions: 'inside', ...(await withBot({}, memoryUnderMix)) },
      { Functions: 'elsewhere', ...(await withBot({ SPELLBRAWL_RUN_URL: url }, memoryUnderMix)) },
    ]);
  } finally {
    await server.kill();
  }
}

async function bystander(discord) {
  const [start, finish] = [[], []];
  for (let trial = 0; trial < 7; trial++) {
    const channel = discord.addChannel();
    start.push(
      await milliseconds(
        () => (discord.command('battle', { file: SMALL }, { channel }), postNumber(channel, 1)),
      ),
    );
    finish.push(
      await milliseconds(() => (discord.press(postsIn(channel)[0], 'Finish'), postNumber(channel, 2))),
    );
    await sleep(300);
  }
  return {
    'First /battle to round 1, ms': figure(start[0]),
    'Later ones, ms': spread(start.slice(1)),
    'Finish, ms': spread(finish),
  };
}

export async function benchBystander() {
  const loads = {
    Nothing: [],
    '30 checks of a slow 2 MiB file': times(30, () => ['check', { file: hostile('quoted rows') }]),
    '25 battles of 500 hit points a side': times(25, () => ['battle', { file: twins(500) }]),
  };
  const rows = [];
  for (const [name, commands] of Object.entries(loads)) {
    const figures = await withBot({}, async (discord) => {
      const sent = commands.map((command) => discord.command(...command, { by: GUEST }));
      await until(() => sent.every(({ answer }) => answer));
      return bystander(discord);
    });
    rows.push({ 'Another user has sent': name, ...figures });
  }
  printTable("A bystander's small game", rows);
}
