import { expect, inject, test } from 'vitest';
import { buttonsOf, formOpenedBy, linkIn, NEVER, replyTo } from '../../discord/audience.js';
import { GUEST, HOST } from '../../discord/people.js';
import { BOT, DM } from '../../discord/world.js';
import { newBucket } from '../../support/buckets.js';
import { until } from '../../support/processes.js';
import { times } from '../../support/rosters.js';
import { spawnBot, startBot, startDiscord } from '../harness.js';
import { cardOf, editWizard, endingIn, wizardIn } from './actions.js';

const s3 = inject('s3');
const LINES = 'Name: Zed\nPOW: 16\nDEF: 18\nATT: 30 14 Zap';

test('/wizard gives a private card, and the same wizard in every server, in direct messages and after a restart', async () => {
  const { discord, bot, functions } = await startBot();
  const card = await cardOf(discord, GUEST);
  await bot.stop();
  await startBot({ discord, functions });

  const others = await Promise.all(
    [{ guildId: '77' }, { type: DM }].map((place) =>
      replyTo(discord.command('wizard', {}, { by: GUEST, channel: discord.addChannel(place) })),
    ),
  );

  expect(card).toMatchObject({
    isPrivate: true,
    content: expect.stringMatching(
      /Power \d+[^]*💥[^]*\d+ hit points[^]*Stronger numbers get fewer[^]*No points this season/,
    ),
  });
  expect([buttonsOf(card), card.content.includes(GUEST.username)]).toEqual([
    ['Edit', 'Edit numbers', 'Reroll', 'New look', 'Practice here', 'Show'],
    false,
  ]);
  expect(others.map(wizardIn)).toEqual([wizardIn(card), wizardIn(card)]);
});

test.runIf(s3)('a wizard survives SIGKILL of the built bot in S3 too', async () => {
  const env = { SPELLBRAWL_BUCKET: await newBucket(s3), AWS_ENDPOINT_URL: s3 };
  const discord = await startDiscord();
  const bot = await spawnBot(discord, { env });
  await editWizard(discord, GUEST, 'Edit numbers', { wizard: LINES });
  await bot.kill();

  await spawnBot(discord, { env });

  expect((await cardOf(discord, GUEST)).content).toMatch(/Zed[^]*35 hit points/);
});

test('Edit has a name and four menus that open on Keep, and changes only what is chosen', async () => {
  const { discord } = await startBot();
  await editWizard(discord, HOST, 'Edit numbers', { wizard: LINES });
  const form = await formOpenedBy(discord.press(await cardOf(discord, HOST), 'Edit'));

  const kept = await replyTo(discord.submit(form));
  const changed = await replyTo(
    discord.submit(form, { name: 'Zed II', stance: 'Elusive', attack2: 'Fireball', trick: 'Hailstorm' }),
  );

  expect(
    form.answer.data.components.map(
      ({ component }) => component.value ?? component.options.find((option) => option.default).label,
    ),
  ).toEqual(['Zed', 'Keep: Balanced', 'Keep: Zap', 'Keep: no attack', 'Keep: no trick']);
  expect(kept.content).toMatch(/Saved[^]*Zed\*\*[^]*Zap[^]*35 hit points/);
  expect(changed.content).toMatch(/Zed II[^]*Power 14.*Defence 20[^]*Zap[^]*Fireball[^]*Hailstorm/);
  expect(changed.content).not.toContain('35 hit points');
});

test('Edit numbers shows the ranges, a mistake gets Fix it, and the saved wizard stays as it was', async () => {
  const { discord } = await startBot();
  const before = await cardOf(discord, HOST);
  const form = await formOpenedBy(discord.press(before, 'Edit numbers'));
  const wrong = LINES.replace('16', '30');

  const refusal = await replyTo(discord.submit(form, { wizard: wrong }));
  const again = await formOpenedBy(discord.press(refusal, 'Fix it'));

  expect(form.answer.data.components[0].component.value).toMatch(
    /^Name: [^]*# POW: 14 to 18\n[^]*# ATT, up to 2 lines: chance 5 to 50, most damage 6 to 20/,
  );
  expect(refusal).toMatchObject({
    isPrivate: true,
    content: expect.stringMatching(/line 2.*POW is 30.*14 to 18/),
  });
  expect([again.answer.data.components[0].component.value, (await cardOf(discord, HOST)).content]).toEqual([
    wrong,
    before.content,
  ]);
  expect((await replyTo(discord.submit(again, { wizard: `${LINES}\n${LINES}` }))).content).toContain(
    'You have one wizard',
  );
  expect((await replyTo(discord.submit(form))).content.replaceAll(', as before', '')).toContain(
    before.content,
  );
});

test.for(['\u3164', '\u2800 \u200d', '\u00ad\ufe0f', ' ', 'x'.repeat(33)])(
  'the name %j is refused, with the menus as they were chosen',
  async (name) => {
    const { discord } = await startBot();

    const refusal = await editWizard(discord, HOST, 'Edit', { name, stance: 'Tough' });
    const [, stance] = (await formOpenedBy(discord.press(refusal, 'Fix it'))).answer.data.components;

    expect(refusal.content).toMatch(/^❌ The name/);
    expect(stance.component.options.find((option) => option.default).label).toBe('Tough');
  },
);

test('the longest names in emoji fit every form', async () => {
  const { discord } = await startBot();
  const long = '🐉'.repeat(32);
  const card = await editWizard(discord, HOST, 'Edit numbers', {
    wizard: `Name: ${long}\nPOW: 14\nDEF: 16\nATT: 5 6 ${long}\nENVIRONMENTAL: 5 2 2 ${long}\nHEAL_SPELL: 5 2 5\nWIMPY_CHANCE: 5 2`,
  });

  expect(wizardIn(await replyTo(discord.submit(await formOpenedBy(discord.press(card, 'Edit')))))).toBe(long);
});

test('Reroll only shows another wizard, however often, until Keep; Undo then brings back the hand-made one', async () => {
  const { discord } = await startBot();
  const card = await editWizard(discord, HOST, 'Edit numbers', { wizard: LINES });
  async function pressed(label) {
    const before = card.content;
    discord.press(card, label);
    await until(() => card.content !== before);
    return [wizardIn(card), wizardIn(await cardOf(discord, HOST))];
  }

  const [first, second] = [await pressed('Reroll'), await pressed('Reroll')];

  expect([first[1], second[1], new Set(['Zed', first[0], second[0]]).size]).toEqual(['Zed', 'Zed', 3]);
  expect(await pressed('Keep')).toEqual([second[0], second[0]]);
  expect(await pressed('Undo')).toEqual(['Zed', 'Zed']);
});

test('a form that the store is too slow for says to try again, inside the 3 seconds', async () => {
  const { discord, functions } = await startBot();
  const card = await cardOf(discord, HOST);
  functions.store.get = () => NEVER;

  expect((await replyTo(discord.press(card, 'Edit'))).content).toContain('try again');
});

test('no form has the id of an earlier one, since a phone would fill it with what it first saw', async () => {
  const { discord } = await startBot();
  const card = await cardOf(discord, HOST);

  const forms = [
    ...times(2, () => discord.press(card, 'Edit')),
    ...times(2, () => discord.command('battle')),
  ];

  const ids = await Promise.all(forms.map(async (form) => (await formOpenedBy(form)).answer.data.custom_id));
  expect(new Set(ids).size).toBe(4);
});

test('New look changes the face alone, and the result page is given the same look', async () => {
  const { discord, channel, functions } = await startBot();
  const card = await cardOf(discord, HOST);
  const before = { content: card.content, picture: (await until(() => card.files[0])).bytes };

  discord.press(card, 'New look');
  await until(() => buttonsOf(card).includes('More'));
  discord.press(card, '2');
  await until(() => card.content.includes('its look now') && card.files.length === 1);
  discord.command('duel', { opponent: BOT });
  const roster = await functions.results.request(`${linkIn(await endingIn(channel))}/roster.txt`);

  expect(card.content).toContain(before.content);
  expect(card.files[0].bytes).not.toEqual(before.picture);
  expect(await roster.text()).toMatch(/^LOOK: 2$/m);
});
