// Runs where SPELLBRAWL_TEST_OPENAPI is the path of specs/openapi.json from github.com/discord/discord-api-spec.
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { startBattle, startBot } from '../bot/harness.js';
import { cardOf, endingIn, openSignUp, panelOf } from '../bot/members/actions.js';
import { ROSTER } from '../bot/small-game.js';
import { until } from '../support/processes.js';
import { formOpenedBy, postNumber, reactToTheEnd, readyRound, replyTo } from './audience.js';
import { GUEST, HOST } from './people.js';

const path = process.env.SPELLBRAWL_TEST_OPENAPI;

async function makeEveryKindOfRequest() {
  const { bot, discord, functions, channel } = await startBot();
  const first = await startBattle(discord);
  await bot.stop();
  discord.react(first);
  await startBot({ discord, functions });
  discord.press(await readyRound(channel, 2), 'Autoplay');
  await reactToTheEnd(discord);
  await replyTo(discord.command('resume'));
  await replyTo(discord.command('help'));
  await replyTo(discord.command('battle', { file: ROSTER, thread: true }), 1);
  const form = discord.command('session', { seed: 'x' });
  await until(() => form.answer);
  const card = await cardOf(discord, HOST);
  for (const label of ['Edit', 'Edit numbers']) await formOpenedBy(discord.press(card, label));
  const elsewhere = discord.addChannel();
  discord.command('duel', { opponent: GUEST }, { channel: elsewhere });
  discord.press(await postNumber(elsewhere, 1), 'Accept', { by: GUEST });
  await endingIn(elsewhere);
  await replyTo(discord.press(panelOf(await openSignUp(discord)), 'Remove'));
  return discord.requests;
}

/** Discord's documentation asks for a command's permissions as a string of digits, where its description has an integer. */
const withPermissionsAsNumbers = (body) =>
  body &&
  JSON.parse(JSON.stringify(body), (key, value) =>
    key === 'default_member_permissions' ? Number(value) : value,
  );

test.runIf(path)("every kind of request that the bot sends fits Discord's OpenAPI description", async () => {
  const spec = JSON.parse(readFileSync(path, 'utf8'));
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const kinds = new Set();

  for (const { method, path: sent, query, body } of await makeEveryKindOfRequest()) {
    const fits = (template) =>
      new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}$`).test(decodeURIComponent(sent));
    const [template] = Object.keys(spec.paths)
      .filter(fits)
      .sort((x, y) => x.split('{').length - y.split('{').length);
    const operation = spec.paths[template][method.toLowerCase()];
    const schema = operation.requestBody?.content['application/json'].schema ?? {};
    const isValid = ajv.validate({ ...schema, components: spec.components }, withPermissionsAsNumbers(body));
    kinds.add(operation.operationId);

    expect(isValid ? [] : ajv.errors.slice(0, 5), `${method} ${template}`).toEqual([]);
    expect((operation.parameters ?? []).map(({ name }) => name)).toEqual(
      expect.arrayContaining([...query.keys()]),
    );
  }
  expect(kinds.size).toBe(11);
});
