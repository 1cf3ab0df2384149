import { WebSocketServer } from 'ws';
import { APPLICATION_ID, BOT, GUILD_ID, TOKEN } from './world.js';

const [DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK] = [
  0, 1, 2, 6, 9, 10, 11,
];
const PRIVILEGED_INTENTS = (1 << 1) | (1 << 8) | (1 << 15);
const [GUILD_REACTIONS, DM_REACTIONS] = [1 << 10, 1 << 13];

/** Discord's gateway, with a session for each shard. Only a resumed session is told what it missed. */
export class StandInGateway {
  identifies = [];
  resumes = 0;
  shardCount = 1;
  /** The servers that the bot is in. */
  guilds = [GUILD_ID];
  #sessions = [];

  constructor(server, url) {
    this.url = url;
    this.sockets = new WebSocketServer({ server }).on('connection', (socket) => {
      socket.on('error', () => {}).on('message', (data) => this.#receive(socket, JSON.parse(data)));
      socket.send(JSON.stringify({ op: HELLO, d: { heartbeat_interval: 41_250 } }));
    });
  }

  shardOf(guildId) {
    return guildId ? Number((BigInt(guildId) >> 22n) % BigInt(this.shardCount)) : 0;
  }

  dispatch(t, d, shard = this.shardOf(t.startsWith('GUILD_') ? d.id : d.guild_id)) {
    const session = this.#sessions[shard];
    const intent = t === 'MESSAGE_REACTION_ADD' && (d.guild_id ? GUILD_REACTIONS : DM_REACTIONS);
    if (!session || (intent && !(session.intents & intent))) return;
    const packet = JSON.stringify({ op: DISPATCH, t, d, s: session.packets.length + 1 });
    session.packets.push(packet);
    session.socket?.send(packet);
  }

  drop({ resumable, code = 4000, shard = 0 }) {
    const session = this.#sessions[shard];
    session.socket.close(code);
    session.socket = undefined;
    if (!resumable) this.#sessions[shard] = undefined;
  }

  #receive(socket, { op, d }) {
    if (op === HEARTBEAT) socket.send(JSON.stringify({ op: HEARTBEAT_ACK }));
    if (op === IDENTIFY) this.#identify(socket, d);
    if (op !== RESUME) return;
    const shard = this.#sessions.findIndex((session) => session?.id === d.session_id);
    if (shard === -1) return socket.send(JSON.stringify({ op: INVALID_SESSION, d: false }));
    this.#sessions[shard].socket = socket;
    this.resumes++;
    for (const packet of this.#sessions[shard].packets.slice(d.seq)) socket.send(packet);
    this.dispatch('RESUMED', {}, shard);
  }

  #identify(socket, identity) {
    if (identity.token.replace(/^Bot /, '') !== TOKEN) return socket.close(4004);
    if (identity.intents & PRIVILEGED_INTENTS) return socket.close(4014);
    this.identifies.push(identity);
    const [shard] = identity.shard;
    const id = `session-${this.identifies.length}`;
    this.#sessions[shard] = { id, socket, intents: identity.intents, packets: [] };
    const guilds = this.guilds.filter((guild) => this.shardOf(guild) === shard);
    const ready = {
      v: 10,
      user: BOT,
      guilds: guilds.map((guild) => ({ id: guild, unavailable: true })),
      session_id: id,
      resume_gateway_url: this.url,
      shard: identity.shard,
      application: { id: APPLICATION_ID, flags: 0 },
    };
    this.dispatch('READY', ready, shard);
    const empty = { channels: [], threads: [], roles: [], members: [], emojis: [] };
    for (const guild of guilds)
      this.dispatch('GUILD_CREATE', { id: guild, name: 'Stand-in', unavailable: false, ...empty });
  }
}
