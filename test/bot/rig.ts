// The real bot, less its gateway, on Discord's stand-in without its network, with a store in memory. For a fake clock.
import { DiscordAPIError } from 'discord.js';
import { App } from '../../bot/app.js';
// The bot loads this when it is first needed. That takes real time, which a fake clock would not wait for.
import '../../bot/features/schedule/zones.js';
import { createLogger } from '../../bot/log.js';
import { newPlayback } from '../../bot/playback/playback.js';
import { defaultPolicy } from '../../bot/playback/policy.js';
import { TIMING } from '../../bot/playback/timing.js';
import { screenFile } from '../../bot/screening/files.js';
import { playTournament } from '../../core/api/play.js';
import { readRoster } from '../../core/api/read.js';
import { seededDice } from '../../core/dice.js';
import { StoreUnavailableError } from '../../functions/store/store.js';
import { linkIn } from '../discord/audience.js';
import { HOST, People } from '../discord/people.js';
import { APPLICATION_ID, BOT, GUILD_ID, TOKEN } from '../discord/world.js';
import { file, textOf } from '../support/files.js';
import { valueOf } from '../support/rosters.js';
import { STANCES } from '../../core/wizards/roster/stances.js';
import { countedSeeds } from '../support/seeds.js';
import { TOURNAMENT } from './small-game.js';

export const RESULT_URL = `https://brawl.example/results/${'a'.repeat(32)}`;

export const NO_EXTRAS = {
  screenFile,
  winChances: () => undefined,
  battlePicture: () => undefined,
  biggestUpset: () => undefined,
  /** Wizards fall to one hit, which keeps a tournament short. */
  fair: (wizard) => ({
    ok: true,
    notes: [],
    value: [{ ...valueOf(readRoster(wizard, { allowOne: true }))[0], hp: 3 }],
  }),
  duelInStances: (wizards, stances) => ({
    wizards: wizards.map((one, side) => ({ ...one, ...STANCES[stances[side]] })),
    odds: null,
  }),
  matchChances: () => undefined,
  bracketPicture: () => undefined,
  portraitPicture: () => new Promise(() => {}),
};

export class Rig {
  world = new People();
  channel = this.world.addChannel();
  stored = new Map();
  errors = [];
  /** How each playback was said to have ended. */
  ends = [];
  jobs = NO_EXTRAS;
  timing = TIMING;
  /** Whose turn each table of jobs was asked for. */
  turnIds = new Set();
  /** Records by their links. */
  played = new Map();
  applicationId = APPLICATION_ID;
  /** The servers that the bot is in. */
  guilds = [GUILD_ID];
  logs = [];
  faultPercent = 0;
  /** Given a store key that is being written, a request such as `POST /channels/…`, or `run`, it may name a fault for that call. */
  faultAt = (_target) => undefined;
  /** The process that is running, if any. */
  life;
  /** A second one with the same token and store, as during a deployment. */
  other;

  constructor(seed, record = TOURNAMENT) {
    this.record = new TextEncoder().encode(JSON.stringify(record));
    this.dice = seededDice(seed);
    this.newSeed = countedSeeds(seed);
    this.world.channel = this.channel;
    this.world.dispatch = (type, event) => {
      for (const life of [this.life, this.other].filter((one) => one?.connected)) {
        if (type === 'INTERACTION_CREATE') life.app.handle(structuredClone(event));
        else if (event.user_id !== BOT.id)
          life.playbacks.react(event.channel_id, event.message_id, event.user_id);
      }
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
    maxFileBytes: 1e6,
    messageId: this.world.newId(),
    autoplayLeft: 0,
    ...changes,
  });

  /** The stored documents whose keys start so. */
  documents = (prefix) =>
    [...this.stored].flatMap(([key, { bytes }]) => (key.startsWith(prefix) ? JSON.parse(textOf(bytes)) : []));

  /** Writes a key behind the bot's back. */
  overwrite = (key, text) => this.stored.set(key, { bytes: file(text).bytes, version: this.world.newId() });

  /** The keys that hold a text, in their name or their content. */
  keysHolding = (text) =>
    [...this.stored].flatMap(([key, { bytes }]) => ((key + textOf(bytes)).includes(text) ? key : []));

  pick = (choices) => choices[this.dice.roll(choices.length) - 1];
  lag = () => new Promise((resolve) => setTimeout(resolve, this.pick([0, 0, 5, 40, 400])));

  /** Any call may be slow, fail before or after its effect, or be the last thing that the process does. */
  async call(life, effect, target) {
    const fault =
      this.dice.roll(100) <= this.faultPercent
        ? this.pick(['fail before', 'fail after', 'crash before', 'crash after'])
        : (target && this.faultAt(target)) || '';
    await this.lag();
    if (life !== this[life.slot]) return new Promise(() => {});
    const result = fault.endsWith('before') ? undefined : await effect();
    if (fault.startsWith('crash')) this[life.slot] = undefined;
    await this.lag();
    if (life !== this[life.slot]) return new Promise(() => {});
    if (fault) throw new StoreUnavailableError('the model', fault);
    return result;
  }

  restFor(life) {
    const send =
      (method) =>
      (path, { body, files = [], query } = {}) =>
        this.call(
          life,
          async () => {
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
          },
          `${method} ${path}`,
        );
    return {
      get: send('GET'),
      post: send('POST'),
      put: send('PUT'),
      patch: send('PATCH'),
      delete: send('DELETE'),
    };
  }

  storeFor(life) {
    const put = (key, bytes, version) =>
      this.call(
        life,
        () =>
          this.stored.get(key)?.version === version
            ? this.stored.set(key, { bytes, version: this.world.newId() }).get(key).version
            : undefined,
        key,
      );
    return {
      // Reads fail only once the process is up, since one that cannot load simply exits.
      get: (key) =>
        life.hasLoaded ? this.call(life, () => this.stored.get(key)) : Promise.resolve(this.stored.get(key)),
      list: async (folder) => [...this.stored.keys()].filter((key) => key.startsWith(folder)),
      putIfAbsent: put,
      putIfUnchanged: put,
      delete: (key) => this.call(life, () => this.stored.delete(key)),
      deleteIfUnchanged: (key, version) =>
        this.call(life, () => this.stored.get(key)?.version === version && this.stored.delete(key), key),
    };
  }

  async recover() {
    if (!this.life) {
      // Often late enough for every nonce to have expired.
      this.world.skewMs += this.pick([0, 86_400_000]);
      await this.boot();
    } else if (!this.life.connected) {
      this.life.connected = true;
      this.life.app.catchUp(() => true);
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

  async boot(slot = 'life') {
    const life = (this[slot] = { slot, connected: true });
    const log = createLogger(TOKEN, {
      write: (line) => (line.includes('"level":"error"') ? this.errors : this.logs).push(line),
    });
    const rest = this.restFor(life);
    const transports = this.transportsFor(life);
    life.app = new App({
      rest,
      interactionRest: rest,
      globalWaitEnd: () => undefined,
      store: this.storeFor(life),
      transports,
      jobsFor: (turnId, signal) => {
        this.turnIds.add(turnId);
        return this.jobsWith?.(signal) ?? this.jobs;
      },
      log,
      botId: () => BOT.id,
      applicationId: () => this.applicationId,
      isInServer: (guildId) => this.guilds.includes(guildId),
      fileOrigins: [],
      timing: this.timing,
      newSeed: () => this.newSeed(),
    });
    this.world.commands = life.app.commands;
    life.playbacks = life.app.playbacks;
    life.playbacks.listen(async (_, { how }) => how && this.call(life, () => void this.ends.push(how)));
    await life.app.load();
    life.hasLoaded = true;
    life.app.begin();
    life.app.catchUp(() => true);
  }

  play(roster, options) {
    const url = RESULT_URL.slice(0, -19) + this.world.newId();
    this.played.set(url, file(JSON.stringify(valueOf(playTournament(roster, options)))).bytes);
    return file(JSON.stringify({ id: url.slice(-32), url })).bytes;
  }

  /** The functions, as far as the bot can tell. Every result is `record`, until the run function has played another. */
  transportsFor(life) {
    const answer = (status, bytes) => ({ status, arrayBuffer: async () => bytes });
    return {
      run: async (request) => {
        if (request.method === 'DELETE') return answer(204, new ArrayBuffer());
        if (request.method !== 'POST')
          return answer(200, file(JSON.stringify({ url: new URL(RESULT_URL).origin })).bytes);
        const form = await request.formData();
        const roster = file(await form.get('roster').text());
        return this.call(
          life,
          () => answer(201, this.play(roster, { seed: form.get('seed'), format: form.get('format') })),
          'run',
        );
      },
      results: ({ url }) =>
        this.call(life, () => answer(200, this.played.get(linkIn({ content: url })) ?? this.record)),
    };
  }
}

/** Plays a record in the live view, undisturbed, until it ends or pauses. Returns the rig, and the minutes that it took. */
export async function watchLive(record, advanceClock, jobs = {}, presentation = {}) {
  const rig = new Rig('live', record);
  Object.assign(rig, { lag: async () => {}, jobs: { ...NO_EXTRAS, ...jobs } });
  await rig.boot();
  rig.life.playbacks.setPolicy(undefined, (playback) => ({ ...defaultPolicy(playback), presentation }));
  const startedAt = Date.now();
  const runner = await rig.life.playbacks.start(rig.plan({ inLiveView: true, autoplayLeft: 1 }));
  while (runner.isLive && runner.playback.autoplayLeft > 0) await advanceClock(1000);
  return { rig, runner, minutes: (Date.now() - startedAt) / 60_000 };
}
