import { expect, test } from 'vitest';
import { FIELDS } from '../../core/wizards/roster/fields.js';
import { attached, formOpenedBy, replyTo } from '../discord/audience.js';
import { textOf } from '../support/files.js';
import { startBot } from './harness.js';

const TYPO = 'Name: Ann\nPOW: 8x\nDEF: 1\nName: Bo\nPOW: 8\nDEF: 1';

const valuesOf = ({ answer }) => answer.data.components.map(({ component }) => component.value);

test.for(['battle', 'odds'])(
  'a mistake in the form of /%s is refused privately, and Fix it opens it on what was typed',
  async (name) => {
    const { discord, channel } = await startBot();
    const refusal = await replyTo(
      discord.submit(await formOpenedBy(discord.command(name)), { roster: TYPO }),
    );

    const again = await formOpenedBy(discord.press(refusal, 'Fix it'));

    expect(refusal).toMatchObject({ isPrivate: true, content: expect.stringContaining('line 2') });
    expect([channel.messages, textOf(attached(refusal, 'roster.txt')), valuesOf(again)]).toEqual([
      [],
      TYPO,
      [TYPO],
    ]);
    expect((await replyTo(discord.submit(again, { roster: TYPO.replace('x', '') }))).content).toContain(
      'Ann',
    );
  },
);

test('Fix it keeps the options, and both boxes of a session', async () => {
  const { discord } = await startBot();
  const form = await formOpenedBy(discord.command('session', { seed: 'mine', control: 'host' }));
  const refusal = await replyTo(discord.submit(form, { session: 'Nobody, Greataxe, Wren, 3' }));

  const again = await formOpenedBy(discord.press(refusal, 'Fix it'));

  expect(valuesOf(again)).toEqual([valuesOf(form)[0], 'Nobody, Greataxe, Wren, 3', 'mine']);
  expect((await replyTo(discord.submit(again, { session: '' }))).content).toContain('the host taps');
});

test('what was typed comes back after an outage too, and after a restart Fix it points to the attachment', async () => {
  const { discord, bot, transports, functions } = await startBot();
  transports.run = () => new Response(null, { status: 503 });
  const form = await formOpenedBy(discord.command('battle'));

  const refusal = await replyTo(discord.submit(form), 1);
  await bot.stop();
  await startBot({ discord, functions });

  expect([refusal.isPrivate, textOf(attached(refusal, 'roster.txt'))]).toEqual([true, valuesOf(form)[0]]);
  expect((await replyTo(discord.press(refusal, 'Fix it'))).content).toContain('attached');
});

test('the example explains each of its fields in a comment', async () => {
  const { discord } = await startBot();

  const [example] = valuesOf(await formOpenedBy(discord.command('battle')));

  for (const { key } of FIELDS.slice(1).filter(({ isDecoration }) => !isDecoration))
    expect(example).toMatch(new RegExp(`^#.*\\b${key}\\b`, 'm'));
});
