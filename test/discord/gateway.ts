import { WebSocketServer } from 'ws';
import { APPLICATION_ID, BOT, GUILD_ID, TOKEN } from './world.js';

const [DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK] = [
  0, 1, 2, 6, 9, 10, 11,
];
const PRIVILEGED_INTENTS = (1 << 1) | (1 << 8) | (1 << 15);
const [GUILD_REACTIONS, DM_REACTIONS] = [1 << 10, 1 << 13];

/** Discord's gateway. Only a resumed session is told what it missed. */
export class StandInGateway {
  identifies = [];
  resumes = 0;
  #socket;
  #session;

  constructor(server, url) {
    this.url = url;
    this.sockets = new WebSocketServer({ server }).on('connection', (socket) => {
      socket.on('error', () => {}).on('message', (data) => this.#receive(socket, JSON.parse(data)));
      socket.send(JSON.stringify({ op: HELLO, d: { heartbeat_interval: 41_250 } }));
    });
  }

  dispatch(t, d) {
    const session = this.#session;
    const intent = t === 'MESSAGE_REACTION_ADD' && (d.guild_id ? GUILD_REACTIONS : DM_REACTIONS);
    if (!session || (intent && !(session.intents & intent))) return;
    const packet = JSON.stringify({ op: DISPATCH, t, d, s: session.packets.length + 1 });
    session.packets.push(packet);
    this.#socket?.send(packet);
  }

  drop({ resumable, code = 4000 }) {
    this.#socket.close(code);
    this.#socket = undefined;
    if (!resumable) this.#session = undefined;
  }

  #receive(socket, { op, d }) {
    if (op === HEARTBEAT) socket.send(JSON.stringify({ op: HEARTBEAT_ACK }));
    if (op === IDENTIFY) this.#identify(socket, d);
    if (op !== RESUME) return;
    if (d.session_id !== this.#session?.id)
      return socket.send(JSON.stringify({ op: INVALID_SESSION, d: false }));
    this.#socket = socket;
    this.resumes++;
    for (const packet of this.#session.packets.slice(d.seq)) socket.send(packet);
    this.dispatch('RESUMED', {});
  }

  #identify(socket, identity) {
    if (identity.token.replace(/^Bot /, '') !== TOKEN) return socket.close(4004);
    if (identity.intents & PRIVILEGED_INTENTS) return socket.close(4014);
    this.identifies.push(identity);
    this.#socket = socket;
    this.#session = { id: `session-${this.identifies.length}`, intents: identity.intents, packets: [] };
    const application = { id: APPLICATION_ID, flags: 0 };
    const guilds = [{ id: GUILD_ID, unavailable: true }];
    this.dispatch('READY', {
      v: 10,
      user: BOT,
      guilds,
      session_id: this.#session.id,
      resume_gateway_url: this.url,
      shard: [0, 1],
      application,
    });
    this.dispatch('GUILD_CREATE', {
      id: GUILD_ID,
      name: 'Stand-in',
      unavailable: false,
      channels: [],
      threads: [],
      roles: [],
      members: [],
      emojis: [],
    });
  }
}
