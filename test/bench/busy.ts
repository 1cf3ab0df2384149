import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { isOwnReaction, isPost, postsIn } from '../discord/audience.js';
import { user } from '../discord/people.js';
import { enforceRateLimits } from '../discord/rate-limits.js';
import { StandIn } from '../discord/stand-in.js';
import { DM } from '../discord/world.js';
import { file, projectFile, scratchFolder } from '../support/files.js';
import { rosterText, times } from '../support/rosters.js';
import { launch } from './bots.js';
import { figure, milliseconds, printTable, quantile, spread } from './report.js';

const [CHANNELS, LIVE_GAMES, ARROWS_A_SECOND] = [60, 200, 20];
const [WARM_UP_MS, MEASURED_MS] = [4000, 20_000];
const LONG_GAME = file(rosterText(8, 'POW: 12\nDEF: 15\nHP: 60'));

/** A built bot on a stand-in that enforces Discord's limits. Each game has a user and a channel of its own, so no quota is met. */
class Crowd {
  /** "post 123", "edit 123" and "arrow 123", by channel, as Discord accepts each. */
  events = new EventEmitter().setMaxListeners(0);
  #users = 0;

  static async start(cli) {
    const crowd = new Crowd();
    const discord = (crowd.discord = await StandIn.start());
    crowd.refused = enforceRateLimits(discord);
    const handle = discord.handle.bind(discord);
    discord.handle = async (request) => {
      const answer = await handle(request);
      const kind = isPost(request) ? 'post' : isOwnReaction(request) ? 'arrow' : 'edit';
      if (answer.status < 300) crowd.events.emit(`${kind} ${request.path.split('/')[2]}`);
      return answer;
    };
    crowd.bot = await launch(discord, [cli, 'bot'], scratchFolder());
    return crowd;
  }

  async stop() {
    await this.bot.kill();
    this.discord.close();
  }

  /** Resolves at round 1. */
  async newGame(options) {
    const channel = this.discord.addChannel({ type: DM });
    this.discord.command('battle', options, { channel, by: user(1000 + this.#users++) });
    await once(this.events, `post ${channel.id}`);
    return channel;
  }

  async newGames(count, options) {
    const channels = [];
    while (channels.length < count)
      channels.push(...(await Promise.all(times(10, () => this.newGame({ file: LONG_GAME, ...options })))));
    return channels;
  }

  delayOfRound(channel) {
    this.discord.react(postsIn(channel).at(-1));
    return milliseconds(() => once(this.events, `post ${channel.id}`));
  }

  /** Counts each channel's events of some kinds for a while, during which someone starts a small game every four seconds. */
  async measure(channels, kinds) {
    await sleep(WARM_UP_MS);
    const counts = channels.map(() => 0);
    channels.forEach(({ id }, at) =>
      kinds.forEach((kind) => this.events.on(`${kind} ${id}`, () => counts[at]++)),
    );
    const newcomers = times(5, async (index) => {
      await sleep(4000 * index);
      return milliseconds(() => this.newGame({ file: projectFile('examples/wizards.txt') }));
    });
    await sleep(MEASURED_MS);
    const [perSecond, fewest, most] = [
      (1000 * counts.reduce((x, y) => x + y)) / MEASURED_MS,
      Math.min(...counts),
      Math.max(...counts),
    ];
    return { perSecond, fewest, most, newcomers: await Promise.all(newcomers) };
  }
}

/** Each keeps its load going until `isOn` is false, and adds the delay of each ▶️ to `delays`. */
const LOADS = {
  async '20 ▶️ a second, at random'(crowd, delays, isOn) {
    const channels = await crowd.newGames(CHANNELS);
    await sleep(2000);
    const [random, idle] = [seedrandom('busy'), [...channels]];
    const press = async () => {
      const [channel] = idle.splice(Math.floor(random() * idle.length), 1);
      if (!channel) return;
      delays.push(await crowd.delayOfRound(channel));
      idle.push(channel);
    };
    void (async () => {
      for (let due = performance.now(); isOn(); due -= (1000 * Math.log(1 - random())) / ARROWS_A_SECOND) {
        await sleep(Math.max(0, due - performance.now()));
        void press();
      }
    })();
    return crowd.measure(channels, ['post']);
  },

  async 'Every ▶️ as soon as it appears'(crowd, delays) {
    const channels = await crowd.newGames(CHANNELS);
    await sleep(2000);
    for (const channel of channels) {
      crowd.events.on(
        `arrow ${channel.id}`,
        () => void crowd.delayOfRound(channel).then((ms) => delays.push(ms)),
      );
      crowd.discord.react(postsIn(channel).at(-1));
    }
    return crowd.measure(channels, ['post']);
  },

  async '200 live games, and one by ▶️'(crowd, delays, isOn) {
    const byHand = await crowd.newGame({ file: LONG_GAME });
    const channels = await crowd.newGames(LIVE_GAMES, { live: true });
    void (async () => {
      for (; isOn(); await sleep(1500)) delays.push(await crowd.delayOfRound(byHand));
    })();
    return crowd.measure(channels, ['post', 'edit']);
  },
};

/** `builds` has each build's command line, by name. */
export async function benchBusy(builds) {
  const rows = [];
  for (const [Load, run] of Object.entries(LOADS)) {
    for (const [Build, cli] of Object.entries(builds)) {
      const crowd = await Crowd.start(cli);
      const delays = [];
      let isOn = true;
      const { perSecond, fewest, most, newcomers } = await run(crowd, delays, () => isOn);
      isOn = false;
      await crowd.stop();
      rows.push({
        Load,
        Build,
        'Rounds or steps a second': figure(perSecond),
        'For each game': `${fewest} to ${most}`,
        '▶️ to round: p50, ms': figure(quantile(delays, 0.5)),
        'p95, ms': figure(quantile(delays, 0.95)),
        'New /battle to round 1, ms': spread(newcomers),
        '429s: global, channel': `${crowd.refused.global}, ${crowd.refused.channel}`,
      });
    }
  }
  printTable('A busy bot', rows);
}
