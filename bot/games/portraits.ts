import type { Offloadable } from '../../core/api/answers.js';
import type { Competitor } from '../../core/wizards/duel/competitor.js';
import { signsOf } from '../../core/wizards/portrait/look.js';
import type { LatePicture } from '../messages/post.js';
import type { BotJobs } from './jobs.js';

/** One wizard's portrait, or two facing each other. Its description has no name, since a filter may refuse one. */
export function portraitOf(wizards: readonly Competitor[], jobs: Offloadable<BotJobs>): LatePicture {
  const name = 'portrait.png';
  return {
    name,
    key: JSON.stringify(wizards.map((wizard) => [wizard.name, wizard.look, signsOf(wizard)])),
    draw: async () => ({
      name,
      bytes: await jobs.portraitPicture([...wizards]),
      description: wizards.length > 1 ? 'The two wizards, face to face' : 'The wizard’s portrait',
    }),
  };
}
