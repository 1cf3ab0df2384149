// The README's game, as the bot posts it.
import { botJobs } from '../../bot/games/jobs.js';
import { playTournament } from '../../core/api/play.js';
import { NO_EXTRAS, Rig } from '../bot/rig.js';
import { postsIn } from '../discord/audience.js';
import { file, read } from './files.js';
import { valueOf } from './rosters.js';

const ROSTER = /^```text roster.txt\n([^]*?)^```/m.exec(read('README.md'))[1];
const SEED = /with the seed (\w+)/.exec(read('README.md'))[1];
const SHOWN = { first: 2, last: 4 };

/** Resolves with the text of the rounds in its picture. `wait` lets some milliseconds pass. */
export async function readmeRounds(wait) {
  const rig = new Rig('readme', valueOf(playTournament(file(ROSTER), { seed: SEED })));
  Object.assign(rig, { lag: async () => {}, jobs: { ...NO_EXTRAS, winChances: botJobs().winChances } });
  await rig.boot();
  await rig.life.playbacks.start(rig.plan({ canSkip: false }));
  await wait(100);
  while (postsIn(rig.channel).length < SHOWN.last) {
    rig.world.react(postsIn(rig.channel).at(-1));
    await wait(100);
  }
  await rig.life.app.stop();
  return postsIn(rig.channel)
    .slice(SHOWN.first - 1)
    .map(({ content }) => content);
}
