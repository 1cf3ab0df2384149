// Random schedules against the real playback code, on Discord's stand-in without its network, and on a fake clock.
import { DiscordAPIError } from 'discord.js';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { FunctionsClient } from '../../bot/functions-client.js';
import { GameLibrary } from '../../bot/games/library.js';
import { createLogger } from '../../bot/log.js';
import { parseButtonId } from '../../bot/playback/controls.js';
import { Playbacks, TIMING } from '../../bot/playback/playbacks.js';
import { seededDice } from '../../core/dice.js';
import { buttonsOf, hasOwnArrow, labelOf, NEVER, postsIn } from '../discord/audience.js';
import { ARROW, GUEST, HOST, user } from '../discord/stand-in.js';
import { BOT, TOKEN, World } from '../discord/world.js';
import { runs } from '../support/arbitraries.js';
import { ALL_ROUNDS, TOURNAMENT } from './harness.js';

const RESULT_URL = `https://brawl.example/results/${'a'.repeat(32)}`;
const RECORD = new TextEncoder().encode(JSON.stringify(TOURNAMENT));
const NO_EXTRAS = {
  winChances: () => undefined,
  battlePicture: () => undefined,
  biggestUpset: () => undefined,
};

class Schedule {
  world = new World();
  channel = this.world.addChannel();
  stored = new Map();
  errors = [];
  /** What people have asked for, which bounds what may appear. */
  asked = { skips: 0, resumes: 0, finish: false, autoplay: false };
  faultPercent = 0;
  life;

  constructor(seed) {
    this.dice = seededDice(seed);
    this.world.dispatch = (_, { user_id, channel_id, message_id }) => {
      if (user_id !== BOT.id && this.life?.connected)
        this.life.playbacks.react(channel_id, message_id, user_id);
    };
  }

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
    if (fault) throw new Error(fault);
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

  async boot() {
    const life = (this.life = { connected: true });
    const log = createLogger(TOKEN, {
      write: (line) => line.includes('"level":"error"') && this.errors.push(line),
    });
    const read = () => this.call(life, () => ({ status: 200, arrayBuffer: async () => RECORD }));
    const games = new GameLibrary(new FunctionsClient({ results: read }), {
      jobs: NO_EXTRAS,
      logError: (error) => this.errors.push(error),
    });
    life.playbacks = new Playbacks({
      rest: this.restFor(life),
      store: this.storeFor(life),
      games,
      log,
      botId: () => BOT.id,
      timing: TIMING,
    });
    await life.playbacks.load();
    void life.playbacks.catchUp(() => true);
  }

  async begin() {
    const playback = {
      format: 1,
      id: 'abcdefabcdef',
      resultUrl: RESULT_URL,
      guildId: null,
      channelId: this.channel.id,
      hostId: HOST.id,
      control: 'anyone',
    };
    const progress = {
      canSkip: true,
      maxFileBytes: 1e6,
      cursor: { at: 'introduction' },
      messageId: this.world.newId(),
      searchedTo: null,
      autoplayLeft: 0,
      lastActiveAt: Date.now(),
    };
    this.stored.set(`playbacks/${playback.id}.json`, {
      bytes: new TextEncoder().encode(JSON.stringify({ ...playback, ...progress })),
      version: '1',
    });
    await this.boot();
  }

  submit(input) {
    if (this.life?.connected) void this.life.playbacks.get('abcdefabcdef')?.submit(input);
  }

  react(message, by = user(this.dice.roll(20))) {
    if (message) this.world.addReaction(this.channel, message, by, ARROW);
  }

  press(message, by) {
    const button =
      message?.components[0] && parseButtonId(this.pick(message.components[0].components).custom_id);
    if (!button || (button.action === 'finish' && this.dice.roll(4) > 1)) return;
    this.asked.autoplay ||= button.action === 'autoplay';
    this.asked.finish ||= button.action === 'finish' && by === HOST;
    this.asked.skips += Number(button.action === 'skip' && by === HOST);
    this.submit({ kind: button.action, cursor: button.cursor, by: { id: by.id, moderates: false } });
  }

  async act() {
    const posts = postsIn(this.channel);
    const newest = posts.at(-1);
    const reactOnNewest = () => this.react(newest);
    await this.pick([
      reactOnNewest,
      reactOnNewest,
      reactOnNewest,
      () => [1, 2, 3].forEach(reactOnNewest),
      () => newest && this.react(this.pick(posts)),
      () => this.press(this.pick([newest, newest, posts.at(-2)]), this.pick([HOST, GUEST])),
      () =>
        this.dice.roll(3) === 1 &&
        (this.asked.resumes++, this.submit({ kind: 'resume', commandId: this.world.newId() })),
      // An outage can outlast a nonce.
      () => (this.world.skewMs += 3_600_000),
      () => (this.faultPercent = this.pick([0, 10, 40])),
      () =>
        Array.from({ length: this.pick([1, 1, 120]) }, () =>
          this.world.addMessage(this.channel, { author: GUEST }),
        ),
      () =>
        this.pick([
          () => (this.life = undefined),
          () => this.life && (this.life.connected = false),
          () => {},
        ])(),
    ])();
    await vi.advanceTimersByTimeAsync(this.pick([0, 1, 30, 500, 3000]));
    if (this.dice.roll(2) === 1) await this.recover();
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

  async calmDown() {
    this.faultPercent = 0;
    await vi.advanceTimersByTimeAsync(2000);
    await this.recover();
    await vi.advanceTimersByTimeAsync(120_000);
  }
}

/** The model: which message may follow which, and what it needs to have been asked for. */
function violations({ channel, asked }) {
  const posts = postsIn(channel);
  const left = { ...asked };
  return posts.flatMap((message, index) => {
    const label = labelOf(message);
    if (index === 0) return label === '1.1' ? [] : [`starts with ${label}`];
    const before = labelOf(posts[index - 1]);
    const battle = Number.parseInt(before);
    const nextBattle = ALL_ROUNDS.find((other) => Number.parseInt(other) === battle + 1) ?? 'end';
    const next = before.endsWith('skip') ? nextBattle : ALL_ROUNDS[ALL_ROUNDS.indexOf(before) + 1];
    const wasAsked =
      before.endsWith('skip') ||
      asked.autoplay ||
      posts[index - 1].reactions.some((reaction) => reaction.user !== BOT);
    const allowed =
      before !== 'end' &&
      ((label === next && wasAsked) ||
        (label === before && left.resumes-- > 0) ||
        (label === 'end' && asked.finish && !before.endsWith('skip')) ||
        ((label === `${battle}.skip` || (label === next && next === nextBattle)) && left.skips-- > 0));
    return allowed ? [] : [`${label} after ${before}`];
  });
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('over 1,000 schedules of reactions, buttons, faults and crashes, every round comes once and in order', async () => {
  const { numRuns, seed } = runs(1000);
  let rounds = 0;
  for (let number = 0; number < numRuns; number++) {
    const schedule = new Schedule(`${seed}/${number}`);
    const newest = () => postsIn(schedule.channel).at(-1);
    await schedule.begin();
    for (let action = 0; action < 40; action++) await schedule.act();
    await schedule.calmDown();
    rounds += postsIn(schedule.channel).length;

    // At rest, no ▶️ is left unanswered, and the newest round can be used.
    const isUsable = (message) =>
      message.reactions.every((reaction) => reaction.user === BOT) && buttonsOf(message)[0] === 'Autoplay';
    expect(labelOf(newest()) === 'end' || isUsable(newest()), `schedule ${number} rests`).toBe(true);
    await schedule.boot();
    await schedule.calmDown();
    expect(labelOf(newest()) === 'end' || hasOwnArrow(newest()), `schedule ${number} has its ▶️`).toBe(true);

    for (let presses = 0; presses < ALL_ROUNDS.length && labelOf(newest()) !== 'end'; presses++) {
      schedule.react(newest(), HOST);
      await vi.advanceTimersByTimeAsync(10_000);
    }
    const found = {
      last: labelOf(newest()),
      broken: violations(schedule),
      stored: schedule.stored.size,
      errors: schedule.errors,
      mistakes: schedule.world.mistakes,
    };
    expect(found, `schedule ${number}`).toEqual({
      last: 'end',
      broken: [],
      stored: 0,
      errors: [],
      mistakes: [],
    });
    vi.clearAllTimers();
  }
  // The schedules did real work before they calmed down.
  expect(rounds / numRuns).toBeGreaterThan(5);
}, 600_000);
