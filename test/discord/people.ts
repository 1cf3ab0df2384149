import { PermissionFlagsBits } from 'discord.js';
import { APPLICATION_ID, World } from './world.js';

export const user = (number, fields = {}) => ({
  id: String(800000000000000000n + BigInt(number)),
  username: `user${number}`,
  discriminator: '0',
  ...fields,
});
export const HOST = user(500);
export const GUEST = user(501);
export const MODERATOR = user(502);
export const MANAGER = user(503);
export const ARROW = '▶\ufe0f';

const PERMISSIONS = new Map([
  [MODERATOR, PermissionFlagsBits.ManageMessages],
  [MANAGER, PermissionFlagsBits.ManageGuild],
]);
const OPTION_TYPES = { string: 3, number: 4, boolean: 5, user: 6, role: 8, object: 11 };

/** The things that Discord's users can do. */
export class People extends World {
  origin = 'https://cdn.discordapp.com';
  attachments = new Map();

  /** Types a slash command, such as `battle` or `moderate ban`. A file is `{ name, bytes }`, and may claim another `size` or `url`. */
  command(name, values = {}, where = {}) {
    return this.#interact(2, { data: this.#commandData(name, values) }, where);
  }

  /** Types into one option of a command that has not been sent. The answer holds what the bot suggests. */
  typeInto(name, option, value, where = {}) {
    const data = this.#commandData(name, { [option]: value });
    data.options[0].focused = true;
    return this.#interact(4, { data }, where);
  }

  #commandData(name, values) {
    const [top, subcommand] = name.split(' ');
    const command = this.commands.find((other) => other.name === top);
    const registered = subcommand ? command.options.find((other) => other.name === subcommand) : command;
    const [attachments, users, roles] = [{}, {}, {}];
    const options = Object.entries(values).map(([option, value]) => {
      const type =
        OPTION_TYPES[value.username ? 'user' : value.position === undefined ? typeof value : 'role'];
      const known = registered.options.find((other) => other.name === option && other.type === type);
      if (
        !known ||
        known.choices?.every((choice) => choice.value !== value) ||
        value < known.min_value ||
        value > known.max_value
      )
        throw new Error(`/${name} cannot take that ${option}`);
      if (typeof value !== 'object') return { name: option, type, value };
      if (value.username) return { name: option, type, value: (users[value.id] = value).id };
      if (type === OPTION_TYPES.role) return { name: option, type, value: (roles[value.id] = value).id };
      const id = this.newId();
      const path = `/ephemeral-attachments/${id}/file`;
      this.attachments.set(path, value.bytes);
      attachments[id] = {
        id,
        filename: value.name,
        size: value.size ?? value.bytes.length,
        url: value.url ?? `${this.origin}${path}?ex=1`,
      };
      return { name: option, type, value: id };
    });
    return {
      id: this.newId(),
      name: top,
      type: 1,
      options: subcommand ? [{ name: subcommand, type: 1, options }] : options,
      resolved: { attachments, users, roles },
    };
  }

  /** `message` may be a copy from before its buttons were removed, as on a slow phone. */
  press(message, label, where = {}) {
    const { custom_id } = message.components
      .flatMap((row) => row.components)
      .find((button) => button.label === label);
    return this.#use(message, { component_type: 2, custom_id }, where);
  }

  /** Picks members in a message's menu. */
  pickMembers(message, members, where = {}) {
    const [{ custom_id }] = message.components[0].components;
    return this.#use(message, { component_type: 5, custom_id, values: members.map(({ id }) => id) }, where);
  }

  #use(message, data, where) {
    const channel = this.channels.get(message.channel_id);
    const interaction = this.#interact(3, { data, message: this.toJson(message) }, { channel, ...where });
    return Object.assign(interaction, {
      message: channel.messages.find(({ id }) => id === message.id) ?? message,
    });
  }

  /** Submits the form that answered an interaction, with some of its boxes typed over. */
  submit({ answer: { data }, channel, by }, typed = {}) {
    const components = data.components.map(({ component: { type, custom_id, value = '', options } }, id) => {
      // A menu is answered by the label of a choice.
      const chosen = options?.find((option) =>
        custom_id in typed ? option.label === typed[custom_id] : option.default,
      );
      return {
        type: 18,
        id,
        component: {
          type,
          id: id + 10,
          custom_id,
          ...(options ? { values: [chosen.value] } : { value: typed[custom_id] ?? value }),
        },
      };
    });
    return this.#interact(5, { data: { custom_id: data.custom_id, components } }, { channel, by });
  }

  react(message, by = GUEST, emoji = ARROW, burst = false) {
    this.addReaction(this.channels.get(message.channel_id), message, by, emoji, burst);
  }

  #interact(type, fields, { by = HOST, channel = this.channel, fileLimit = 10 * 1024 * 1024 }) {
    const id = this.newId();
    const interaction = {
      id,
      type,
      token: `interaction-token-${id}`,
      channel,
      by,
      replies: [],
      at: this.now(),
      sentAt: Date.now(),
    };
    this.interactions.set(interaction.token, interaction);
    const permissions = String(PERMISSIONS.get(by) ?? 0n);
    const who = channel.guildId
      ? { guild_id: channel.guildId, member: { user: by, roles: this.guild.rolesOf(by.id), permissions } }
      : { user: by };
    this.dispatch('INTERACTION_CREATE', {
      id,
      type,
      token: interaction.token,
      application_id: APPLICATION_ID,
      version: 1,
      channel_id: channel.id,
      channel: { id: channel.id, type: channel.type },
      app_permissions: String(channel.guildId ? channel.permissions : 0n),
      attachment_size_limit: fileLimit,
      entitlements: [],
      authorizing_integration_owners: {},
      ...who,
      ...fields,
    });
    return interaction;
  }
}
