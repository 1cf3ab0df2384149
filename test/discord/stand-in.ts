import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { StandInGateway } from './gateway.js';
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
export const ARROW = '▶\ufe0f';

const MANAGE_MESSAGES = 1n << 13n;
const OPTION_TYPES = { string: 3, boolean: 5, object: 11 };

async function parseBody(incoming) {
  const bytes = await buffer(incoming);
  const type = incoming.headers['content-type'] ?? '';
  if (!type.startsWith('multipart/'))
    return { body: bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined, files: [] };
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const uploads = [...form].filter(([name]) => name.startsWith('files['));
  const files = await Promise.all(
    uploads.map(async ([, upload]) => ({
      name: upload.name,
      bytes: new Uint8Array(await upload.arrayBuffer()),
    })),
  );
  return { body: JSON.parse(form.get('payload_json')), files };
}

/** Discord on loopback, for the real discord.js to log in to, and the things that its users can do. */
export class StandIn extends World {
  /** The attachments that were asked for. */
  downloads = [];
  #attachments = new Map();
  #server = createServer(
    (incoming, outgoing) => void this.#serve(incoming, outgoing).catch(() => outgoing.destroy()),
  );

  static async start() {
    const discord = new StandIn();
    await once(discord.#server.listen(0, '127.0.0.1'), 'listening');
    discord.origin = `http://127.0.0.1:${discord.#server.address().port}`;
    discord.apiUrl = `${discord.origin}/api`;
    discord.gatewayUrl = discord.origin.replace('http', 'ws');
    discord.gateway = new StandInGateway(discord.#server, discord.gatewayUrl);
    discord.dispatch = (type, data) => discord.gateway.dispatch(type, data);
    discord.channel = discord.addChannel();
    return discord;
  }

  close() {
    for (const socket of this.gateway.sockets.clients) socket.terminate();
    this.#server.closeAllConnections();
    this.#server.close();
  }

  /** Types a slash command. A file is `{ name, bytes }`, and may claim another `size` or `url`. */
  command(name, values = {}, where = {}) {
    const registered = this.commands.find((command) => command.name === name);
    const attachments = {};
    const options = Object.entries(values).map(([option, value]) => {
      const type = OPTION_TYPES[typeof value];
      const known = registered.options.find((other) => other.name === option && other.type === type);
      if (!known || known.choices?.every((choice) => choice.value !== value))
        throw new Error(`/${name} cannot take that ${option}`);
      if (typeof value !== 'object') return { name: option, type, value };
      const id = this.newId();
      const path = `/ephemeral-attachments/${id}/file`;
      this.#attachments.set(path, value.bytes);
      attachments[id] = {
        id,
        filename: value.name,
        size: value.size ?? value.bytes.length,
        url: value.url ?? `${this.origin}${path}?ex=1`,
      };
      return { name: option, type, value: id };
    });
    return this.#interact(
      2,
      { data: { id: this.newId(), name: registered.name, type: 1, options, resolved: { attachments } } },
      where,
    );
  }

  /** `message` may be a copy from before its buttons were removed, as on a slow phone. */
  press(message, label, where = {}) {
    const { custom_id } = message.components[0].components.find((button) => button.label === label);
    const channel = this.channels.get(message.channel_id);
    const interaction = this.#interact(
      3,
      { data: { component_type: 2, custom_id }, message: this.toJson(message) },
      { channel, ...where },
    );
    return Object.assign(interaction, {
      message: channel.messages.find(({ id }) => id === message.id) ?? message,
    });
  }

  /** Submits the form that answered an interaction, with some of its boxes typed over. */
  submit({ answer: { data }, channel, by }, typed = {}) {
    const components = data.components.map(({ component: { custom_id, value = '' } }, id) => ({
      type: 18,
      id,
      component: { type: 4, id: id + 10, custom_id, value: typed[custom_id] ?? value },
    }));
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
    const permissions = String(by === MODERATOR ? MANAGE_MESSAGES : 0n);
    const who = channel.guildId
      ? { guild_id: channel.guildId, member: { user: by, roles: [], permissions } }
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

  async #serve(incoming, outgoing) {
    const { pathname, searchParams: query } = new URL(incoming.url, this.origin);
    if (!pathname.startsWith('/api/v10/')) {
      this.downloads.push(pathname);
      const bytes = this.#attachments.get(pathname);
      return outgoing.writeHead(bytes ? 200 : 404).end(bytes);
    }
    const request = {
      method: incoming.method,
      path: pathname.slice('/api/v10'.length),
      query,
      token: incoming.headers.authorization,
    };
    const { status, json, headers } = await this.handle({ ...request, ...(await parseBody(incoming)) });
    outgoing
      .writeHead(status, { ...(json && { 'content-type': 'application/json' }), ...headers })
      .end(json && JSON.stringify(json));
  }
}
