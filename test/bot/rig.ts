// The real playback code, on Discord's stand-in without its network, with a store in memory. For a fake clock.
import { DiscordAPIError } from 'discord.js';
import { FunctionsClient } from '../../bot/functions-client.js';
import { GameLibrary } from '../../bot/games/library.js';
import { createLogger } from '../../bot/log.js';
import { newPlayback } from '../../bot/playback/playback.js';
import { Playbacks, TIMING } from '../../bot/playback/playbacks.js';
import { seededDice } from '../../core/dice.js';
import { StoreUnavailableError } from '../../functions/store/store.js';
import { NEVER } from '../discord/audience.js';
import { HOST } from '../discord/stand-in.js';
import { BOT, TOKEN, World } from '../discord/world.js';
import { TOURNAMENT } from './small-game.js';

export const RESULT_URL = `https://brawl.example/results/${'a'.repeat(32)}`;

const NO_EXTRAS = {
  winChances: () => undefined,
  battlePicture: () => undefined,
  biggestUpset: () => undefined,
  tieChances: () => undefined,
  bracketPicture: () => undefined,
};

export class Rig {
  world = new World();
  channel = this.world.addChannel();
  stored = new Map();
  errors = [];
  /** How each playback was said to have ended. */
  ends = [];
  jobs = NO_EXTRAS;
  faultPercent = 0;
  /** The process that is running, if any. */
  life;

  constructor(seed, record = TOURNAMENT) {
    this.record = new TextEncoder().encode(JSON.stringify(record));
    this.dice = seededDice(seed);
    this.world.dispatch = (_, { user_id, channel_id, message_id }) => {
      if (user_id !== BOT.id && this.life?.connected)
        this.life.playbacks.react(channel_id, message_id, user_id);
    };
  }

  /** A playback's plan, in this rig's channel unless `changes` says otherwise. */
  plan = (changes = {}) => ({
    id: 'abcdefabcdef',
    resultUrl: RESULT_URL,
    guildId: null,
    channelId: this.channel.id,
    hostId: HOST.id,
    control: 'anyone',
    canSkip: true,
    inLiveView: false,
    recordFormat: 1,
    maxFileBytes: 1e6,
    messageId: this.world.newId(),
    autoplayLeft: 0,
    ...changes,
  });

  pick = (choices) => choices[this.dice.roll(choices.length) - 1];
  lag = () => new Promise((resolve) => setTimeout(resolve, this.pick([0, 0, 5, 40, 400])));

  /** Any call may be slow, fail before or after its effect, or be the last thing that the process does. */
  async call(life, effect) {
    const fault =
      this.dice.roll(100) <= this.faultPercent
        ? this.pick(['fail before', 'fail after', 'crash before', 'crash after'])
        : '';
    await this.lag();
    if (life !== this.life) return NEVER;
    const result = fault.endsWith('before') ? undefined : await effect();
    if (fault.startsWith('crash')) this.life = undefined;
    await this.lag();
    if (life !== this.life) return NEVER;
    if (fault) throw new StoreUnavailableError('the model', fault);
    return result;
  }

  restFor(life) {
    const send =
      (method) =>
      (path, { body, files = [], query } = {}) =>
        this.call(life, async () => {
          const uploads = files.map(({ name, data }) => ({ name, bytes: data }));
          const { status, json } = await this.world.handle({
            method,
            path,
            query,
            body,
            files: uploads,
            token: `Bot ${TOKEN}`,
          });
          if (status >= 400) throw new DiscordAPIError(json, json.code, status, method, path, {});
          return structuredClone(json);
        });
    return { get: send('GET'), post: send('POST'), put: send('PUT'), patch: send('PATCH') };
  }

  storeFor(life) {
    const put = (key, bytes, version) =>
      this.call(life, () =>
        this.stored.get(key)?.version === version
          ? this.stored.set(key, { bytes, version: this.world.newId() }).get(key).version
          : undefined,
      );
    return {
      get: async (key) => this.stored.get(key),
      list: async () => [...this.stored.keys()],
      putIfAbsent: put,
      putIfUnchanged: put,
      delete: (key) => this.call(life, () => this.stored.delete(key)),
    };
  }

  async recover() {
    if (!this.life) {
      // Often late enough for every nonce to have expired.
      this.world.skewMs += this.pick([0, 86_400_000]);
      await this.boot();
    } else if (!this.life.connected) {
      this.life.connected = true;
      void this.life.playbacks.catchUp(() => true);
    }
  }

  async calmDown(advanceClock) {
    this.faultPercent = 0;
    await advanceClock(2000);
    await this.recover();
    await advanceClock(120_000);
  }

  submit(input) {
    if (this.life?.connected) void this.life.playbacks.get('abcdefabcdef')?.submit(input);
  }

  /** Stores a playback, as a bot that then crashed would have, and starts a new bot on it. */
  async begin(changes) {
    const playback = newPlayback(this.plan(changes), Date.now());
    this.stored.set(`playbacks/${playback.id}.json`, {
      bytes: new TextEncoder().encode(JSON.stringify(playback)),
      version: '1',
    });
    await this.boot();
  }

  async boot() {
    const life = (this.life = { connected: true });
    const log = createLogger(TOKEN, {
      write: (line) => line.includes('"level":"error"') && this.errors.push(line),
    });
    const read = () => this.call(life, () => ({ status: 200, arrayBuffer: async () => this.record }));
    const run = async () => ({ status: 404, arrayBuffer: async () => new ArrayBuffer() });
    const functions = new FunctionsClient({ run, results: read });
    const games = new GameLibrary(
      functions,
      () => this.jobs,
      (error) => this.errors.push(error),
    );
    life.playbacks = new Playbacks({
      rest: this.restFor(life),
      store: this.storeFor(life),
      games,
      functions,
      log,
      botId: () => BOT.id,
      timing: TIMING,
    });
    life.playbacks.onEnd((_, how) => this.call(life, () => void this.ends.push(how)));
    await life.playbacks.load();
    void life.playbacks.catchUp(() => true);
  }
}

/** Plays a record in the live view, undisturbed, until it ends or pauses. Returns the rig, and the minutes that it took. */
export async function watchLive(record, advanceClock, jobs = {}) {
  const rig = new Rig('live', record);
  Object.assign(rig, { lag: async () => {}, jobs: { ...NO_EXTRAS, ...jobs } });
  await rig.boot();
  const startedAt = Date.now();
  const runner = await rig.life.playbacks.start(
    rig.plan({ inLiveView: true, recordFormat: record.format, autoplayLeft: 1 }),
  );
  while (runner.isLive && runner.playback.autoplayLeft > 0) await advanceClock(1000);
  return { rig, runner, minutes: (Date.now() - startedAt) / 60_000 };
}
