import { expect, test } from 'vitest';
import { commandDefinition } from '../../bot/discord/command.js';
import { customId, NUMBER_FIELD, TEXT_FIELD } from '../../bot/discord/custom-id.js';
import { Interaction } from '../../bot/discord/interaction.js';
import { onForm, onPress, Router } from '../../bot/discord/router.js';
import { GUEST, People } from '../discord/people.js';
import { times } from '../support/rosters.js';

const END = customId('season:end', { id: TEXT_FIELD, season: NUMBER_FIELD });

test('an id reads back with its types, whatever follows its last field', () => {
  const id = END.write({ id: 'ab', season: 3 });

  expect([id, END.read(id), END.read(`${id}:more`)]).toEqual([
    'season:end:ab:3',
    ...times(2, () => ({ id: 'ab', season: 3 })),
  ]);
});

test.for(['season:end:ab', 'season:end:ab:x', 'season:ending:ab:3', 'season:ask', ''])(
  '"%s" is not read as that id',
  (id) => {
    expect(END.read(id)).toBeUndefined();
  },
);

test('two handlers for one id are refused, but a button and a form may share one', () => {
  const [press, form] = [onPress(END), onForm(END)];

  expect(() => new Router([], [press, form, press])).toThrow('"press season:end" has two handlers');
  expect(() => new Router([], [press, form])).not.toThrow();
});

/** Routes whatever `act` does in Discord, and resolves with the interaction. */
async function routed(commands, act) {
  const discord = Object.assign(new People(), { commands: commands.map(commandDefinition) });
  const rest = { post: (path, { body }) => discord.handle({ method: 'POST', path, body, files: [] }) };
  const routings = [];
  discord.channel = discord.addChannel();
  discord.dispatch = (_, event) =>
    void routings.push(new Router(commands, []).route(new Interaction(event, rest)));
  const interaction = act(discord);
  await Promise.all(routings);
  return interaction;
}

test("a subcommand's handler gets users, roles and numbers as such", async () => {
  const given = [];
  const options = { member: { type: 'User' }, role: { type: 'Role' }, days: { type: 'Integer' } };
  const subcommands = ['ban', 'unban'].map((name) => ({
    name,
    options,
    run: async (_, values) => given.push([name, values]),
  }));
  const values = { member: GUEST, role: { id: '5', position: 1 }, days: 3 };

  await routed([{ name: 'moderate', subcommands }], (discord) => discord.command('moderate unban', values));

  expect(given).toEqual([['unban', values]]);
});

test('autocomplete answers with at most 25 suggestions', async () => {
  const suggest = async (typed) => times(30, (number) => ({ name: 'A zone', value: typed + number }));
  const options = { zone: { type: 'String', suggest } };

  const { answer } = await routed([{ name: 'schedule', options }], (discord) =>
    discord.typeInto('schedule', 'zone', 'Eu'),
  );

  expect(answer.data.choices.map(({ value }) => value)).toEqual(times(25, (number) => `Eu${number}`));
});
