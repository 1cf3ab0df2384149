import type { Offloadable } from '../../../core/api/answers.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import type { BotJobs } from '../../games/jobs.js';
import { md } from '../../messages/markdown.js';
import type { Post } from '../../messages/post.js';
import { wizardsHash } from '../../members/wizard.js';
import { CARD_BUTTONS } from './buttons.js';

const OFFERED = 4;

/** Other faces for the same name, from the look `first` on. */
export function looksPost(wizard: Competitor, first: number, jobs: Offloadable<BotJobs>): Post {
  const numbers = Array.from({ length: OFFERED + 1 }, (_, at) => first + at);
  const looks = numbers.filter((look) => look !== (wizard.look ?? 0)).slice(0, OFFERED);
  const wizards = looks.map((look) => ({ ...wizard, look }));
  const name = 'portrait.png';
  return {
    content: md`🎨 Pick a new look for **${wizard.name}**. It changes no rule.`.markdown,
    picture: {
      name,
      key: wizardsHash(wizards),
      draw: async () => ({
        name,
        bytes: await jobs.looksPicture(wizards),
        description: 'Four faces, numbered from the left',
      }),
    },
    buttons: [
      ...looks.map((look, at) => ({
        label: `${at + 1}`,
        id: CARD_BUTTONS.keepLook.write({ look }),
        look: 'Primary' as const,
      })),
      { label: 'More', id: CARD_BUTTONS.looks.write({ first: looks[OFFERED - 1] + 1 }), startsRow: true },
      { label: 'Back to mine', id: CARD_BUTTONS.back.write() },
    ],
  };
}
