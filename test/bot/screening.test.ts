import { expect, test } from 'vitest';
import { screenFile } from '../../bot/screening/files.js';
import { isHateful, isOffensive } from '../../bot/screening/names.js';
import { seededDice } from '../../core/dice.js';
import { FIRST_NAME_PARTS } from '../../core/wizards/roster/invented-names.js';
import { rollWizard } from '../../core/wizards/roster/roll-wizard.js';
import { formOpenedBy, labelsIn, readyRound, replyTo } from '../discord/audience.js';
import { GUEST, HOST, MODERATOR } from '../discord/people.js';
import { DM } from '../discord/world.js';
import { file, read } from '../support/files.js';
import { until } from '../support/processes.js';
import { times } from '../support/rosters.js';
import { startBattle, startBot } from './harness.js';
import { ROSTER } from './small-game.js';

const ORDINARY = read('test/fixtures/ordinary-names.txt').trim().split('\n').slice(1).join(', ').split(', ');

test.for([
  'Heil Hitler',
  'KKK',
  'K.K.K.',
  'ККК',
  'ｋｋｋ',
  'H1tler',
  'Heil H1tler!',
  'Hit\x01ler',
  'SiegHeil',
  'white_power',
  'Nazis',
  'xXn1ggerXx',
])('%j is hate', (name) => expect(isHateful(name)).toBe(true));

test.for([
  'Fuck',
  'sh1t storm',
  'Shit!',
  'ｆｕｃｋ',
  'fu\u200bck',
  '𝐟𝐮𝐜𝐤',
  '🅵🆄🅲🅺',
  'fück',
  'f u c k',
  'Shiiiit',
  'BigDick',
  'sHiT',
  'Motherfucker',
  'a$$hole',
  'Bastard',
])('%j is offensive, and is not hate', (name) => {
  expect([isOffensive(name), isHateful(name)]).toEqual([true, false]);
});

test('357 ordinary names pass', () => {
  expect(ORDINARY.length).toBe(357);
  expect(ORDINARY.filter(isOffensive)).toEqual([]);
});

test('no invented name is refused', () => {
  const firstNames = FIRST_NAME_PARTS.reduce((starts, parts) =>
    starts.flatMap((start) => parts.map((part) => start + part)),
  );
  const rolled = times(3000, (seed) => rollWizard(seededDice(String(seed)))).flatMap(
    ({ name, attacks, environmentals }) => [{ name }, ...attacks, ...environmentals],
  );

  expect([...firstNames, ...rolled.map(({ name }) => name)].filter(isOffensive)).toEqual([]);
});

test('a file is refused at the line that has hate, in any encoding, and a phrase never spans two cells', () => {
  const text = 'Name: Gandalf\n\n\nATT: 50 9 Heil Hitler\n';
  const utf16 = { name: 'a.txt', bytes: Buffer.from(`\ufeff${text}`, 'utf16le') };

  expect([file(text), utf16].map((one) => screenFile(one).problems[0].line)).toEqual([4, 4]);
  expect(screenFile(file('Gandalf the White,Power Word\nThe White\nPower Word'))).toBeUndefined();
});

const named = (name) => file(`Name: ${name}\nPOW: 18\nDEF: 20\n\nName: Other\nPOW: 18\nDEF: 20\n`);

test('in a server, hate in a file, its name, a form or a seed is refused without being posted or stored', async () => {
  const { discord, channel, functions } = await startBot();
  const form = await formOpenedBy(discord.command('battle'));

  const replies = [];
  for (const send of [
    () => discord.command('battle', { file: named('KKK') }),
    () => discord.command('odds', { file: named('KKK') }),
    () => discord.command('session', { characters: file('Name,HP\nKKK,nonsense') }),
    () => discord.command('battle', { file: { ...ROSTER, name: 'KKK.txt' } }),
    () => discord.command('battle', { file: ROSTER, seed: 'KKK' }),
    () => discord.submit(form, { roster: 'Name: KKK\nPOW: 18\nDEF: 20\nName: B\nPOW: 18\nDEF: 20' }),
  ]) {
    const { replies: own } = send();
    replies.push(await until(() => own.find(({ content }) => content.includes('term of hate'))));
  }

  expect(replies.map(({ content }) => content.includes('line 1'))).toEqual([
    true,
    true,
    false,
    false,
    false,
    true,
  ]);
  expect(channel.messages.filter(({ content }) => content.includes('KKK'))).toEqual([]);
  expect(await functions.store.list('results/')).toEqual([]);
});

test('a coarse word plays in a server, and a direct message is not screened', async () => {
  const { discord } = await startBot();
  const channel = discord.addChannel({ type: DM });

  expect((await startBattle(discord, { file: named('Bastard of Bolton') })).content).toContain('Bastard');
  expect((await startBattle(discord, { file: named('KKK') }, { channel })).content).toContain('KKK');
});

test('a banned member can make the bot post nothing, also after a restart, and keeps what is private', async () => {
  const first = await startBot();
  const { discord, channel, functions } = first;
  const by = { by: GUEST };
  const round = await startBattle(discord);
  const odds = await replyTo(discord.command('odds', { file: ROSTER }, by));
  const form = await formOpenedBy(discord.command('battle', {}, by));
  const card = await replyTo(discord.command('wizard', {}, by));
  await replyTo(discord.command('moderate ban', { member: GUEST }, { by: MODERATOR }));
  await first.bot.stop();
  discord.react(round, GUEST);
  await startBot({ discord, functions });
  const before = channel.messages.length;

  const posting = [
    ...['battle', 'odds'].map((name) => discord.command(name, { file: ROSTER }, by)),
    ...['session', 'duel', 'tournament', 'standings', 'resume', 'schedule'].map((name) =>
      discord.command(name, {}, by),
    ),
    discord.submit(form),
    discord.press(odds, 'Balance', by),
    discord.press(round, 'Autoplay', by),
    ...['Show', 'Practice here'].map((label) => discord.press(card, label, by)),
  ];
  for (const one of posting) expect((await replyTo(one)).content).toContain('banned you');
  round.reactions = round.reactions.filter(({ user }) => user !== GUEST);
  discord.react(round, GUEST);
  for (const name of ['wizard', 'help', 'forget'])
    expect((await replyTo(discord.command(name, {}, by))).content).not.toContain('banned you');

  expect(channel.messages).toHaveLength(before);
  discord.react(round, HOST);
  await readyRound(channel, 2);
  expect(labelsIn(channel)).toEqual(['1.1', '1.2']);
});
