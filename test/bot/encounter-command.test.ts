import { expect, test } from 'vitest';
import { foesIn, withFoeCount } from '../../core/api/encounter.js';
import { check } from '../../core/api/check.js';
import { attached, buttonsOf, formOpenedBy, NEVER, reactToTheEnd, replyTo } from '../discord/audience.js';
import { file, projectFile, scratchFolder, textOf } from '../support/files.js';
import { writesTo } from '../support/functions.js';
import { runCli, until } from '../support/processes.js';
import { startBot } from './harness.js';

const OWLBEARS = { party: '4 at level 3', monsters: '2 Owlbears' };
const fightIn = ({ content }) => content.split('⚔️ ')[1];

test('the answer is one message: a verdict, three figures, then the rest in order. Its picture follows', async () => {
  const { discord, channel } = await startBot();

  const answer = await replyTo(discord.command('encounter', { ...OWLBEARS, monsters: 'Troll, Orc' }));
  await until(() => attached(answer, 'odds.png'));

  expect(answer.content).toMatch(
    /^### An? \w+ fight\nParty wins: \*\*.*\nSomeone goes down: .*\nSomeone dies: [^]*other tactics[^]*By XP[^]*Most likely to go down[^]*Left out/,
  );
  expect([channel.messages.length, buttonsOf(answer)]).toEqual([1, ['One more', 'One fewer', 'Play it']]);
});

test('the answer does not wait for its picture', async () => {
  const { discord } = await startBot({ jobs: { barsPicture: () => NEVER } });

  expect((await replyTo(discord.command('encounter', OWLBEARS))).content).toContain('Party wins');
});

test('its buttons work after a restart, and nothing is stored until a fight is played', async () => {
  const { discord, functions, bot } = await startBot();
  const first = await replyTo(
    discord.command('encounter', { party: 'A@n: Bard 9, Monk 9', monsters: 'Two Wolves (2014)' }),
  );
  await bot.stop();
  await startBot({ discord, functions });

  const more = await replyTo(discord.press(first, 'One more'));
  const fewer = await replyTo(discord.press(first, 'One fewer'));
  const none = await replyTo(discord.press(fewer, 'One fewer'));

  expect([more, fewer].map(fightIn)).toEqual([
    'A\\@n: Bard 9, Monk 9 vs 3 Wolves (2014)',
    'A\\@n: Bard 9, Monk 9 vs Wolf (2014)',
  ]);
  expect(none.content).toContain('the only monster');
  expect(writesTo(functions).filter((call) => !call.includes('presence'))).toEqual([]);

  discord.press(more, 'Play it');
  expect(textOf(attached(await reactToTheEnd(discord), 'fight.txt'))).toContain('Wolf 3');
});

test('with several kinds of monster, it asks which', async () => {
  const { discord } = await startBot();
  const answer = await replyTo(discord.command('encounter', { ...OWLBEARS, monsters: '2 Owlbears, Ogre' }));

  const question = await replyTo(discord.press(answer, 'One fewer'));
  const changed = await replyTo(discord.press(question, 'Ogre: 1 → 0'));

  expect([buttonsOf(question), fightIn(changed)]).toEqual([
    ['Owlbear: 2 → 1', 'Ogre: 1 → 0'],
    '4 at level 3 vs 2 Owlbears',
  ]);
});

test('a misspelled name gets the nearest, privately, and Fix it opens what was typed', async () => {
  const { discord, channel } = await startBot();

  const refusal = await replyTo(discord.command('encounter', { ...OWLBEARS, monsters: '2 Owlbares' }));
  const form = await formOpenedBy(discord.press(refusal, 'Fix it'));

  expect([refusal.content, channel.messages]).toEqual([
    expect.stringContaining('Did you mean "Owlbear"'),
    [],
  ]);
  expect(JSON.stringify(form.answer)).toContain('2 Owlbares');
  expect(fightIn(await replyTo(discord.submit(form, { monsters: 'Owlbear' })))).toBe(
    '4 at level 3 vs Owlbear',
  );
});

test.for([
  ['monsters', '2 Owlbears, 3 wol', '2 Owlbears, 3 Wolf'],
  ['monsters', 'red dr', 'Red Dragon Wyrmling'],
  ['monsters', 'owlbare', 'Owlbear'],
  ['monsters', '2 Owlbears', '2 Owlbears'],
  ['party', 'Fighter 7, wiz', 'Fighter 7, Wizard 7'],
  ['party', '5 at', '5 at level 1'],
])('typing %s as "%s" first offers "%s"', async ([option, typed, offered]) => {
  const { discord } = await startBot();

  const asked = discord.typeInto('encounter', option, typed);

  expect((await until(() => asked.answer)).data.choices[0].value).toBe(offered);
});

test('/odds on a file answers in the same form, with the same buttons', async () => {
  const { discord } = await startBot();
  const said = await replyTo(discord.command('encounter', OWLBEARS));

  const attachedFile = await replyTo(discord.command('odds', { file: file('4 at level 3\n2 Owlbears') }));
  const more = await replyTo(discord.press(attachedFile, 'One more'));

  expect(said.content.split('\n-# ⚔️')[0]).toBe(attachedFile.content);
  expect(more.content).toContain('Monsters: 3 Owlbears');
});

test.for([
  'examples/ambush.txt',
  'test/cases/fifth-edition/owlbears.csv',
  'test/cases/stat-blocks/markdown-party.md',
])('in %s, one more or fewer changes that foe alone', (path) => {
  const original = projectFile(path);
  const sizeOf = (input) => check(input).creatures.length;
  const changes = foesIn(original).flatMap((_, foe) =>
    [1, -1].map((change) => sizeOf(withFoeCount(original, foe, change)) - sizeOf(original)),
  );

  expect(changes.join()).toMatch(/^1,-1(,1,-1)?$/);
});

test('the terminal answers as it does for a file that says the same, and names the side that is wrong', async () => {
  const [asked, fromFile, wrong] = await Promise.all([
    runCli(['encounter', '4 at level 3', '2 Owlbears', '--sample', '200']),
    runCli(['odds', 'fight', '--sample', '200'], {
      cwd: scratchFolder({ fight: '4 at level 3 vs 2 Owlbears' }),
    }),
    runCli(['encounter', 'Fihgter 3', 'Ogre']),
  ]);

  expect(asked.stdout).toMatch(/Party wins/);
  expect([asked.stdout, wrong.status, wrong.stderr]).toEqual([
    fromFile.stdout,
    1,
    expect.stringMatching(/^party: .*"Fighter"/),
  ]);
});
