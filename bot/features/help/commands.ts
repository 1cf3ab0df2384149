import characters from '../../../examples/characters.txt?raw';
import session from '../../../examples/session.txt?raw';
import wizards from '../../../examples/wizards.txt?raw';
import { atMost } from '../../async/at-most.js';
import { ARROW } from '../../discord/arrow.js';
import type { Interaction } from '../../discord/interaction.js';
import { md } from '../../format/markdown.js';
import { textFile } from '../../format/post.js';
import type { Services } from '../files/services.js';

/** The link is worth a moment's wait, and no more. */
const WAIT_FOR_THE_LINK_MS = 2000;

const HOW_TO_PLAY = `⚔️ **\`/duel\`**: challenge a friend. You both get a wizard, and \`/wizard\` changes yours.
🏆 **\`/tournament\`**: everyone taps Join, and a champion is crowned in 20 minutes. \`/standings\` keeps the table.

📄 **\`/battle\`**: a tournament from a file like wizards.txt, or a form. React ${ARROW} for each round, or add \`live\`.
🎲 **\`/session\`**: a D&D fight from characters.txt. Without session.txt, the dice play.
\`/odds\` tells who would win. \`/check\` finds mistakes in a file. \`/resume\` brings back a buried game.`;

export async function helpCommand(interaction: Interaction, { functions, contact }: Services): Promise<void> {
  await interaction.defer('asker');
  let base: string | undefined;
  // Help is needed most when something is down.
  await atMost(
    WAIT_FOR_THE_LINK_MS,
    functions.base(interaction.person.id).then(
      (url) => (base = url),
      () => undefined,
    ),
  );

  const lines = [
    HOW_TO_PLAY,
    '',
    '-# Stored: your wizard and titles by your Discord id, and the files and results of games, which anyone with the link can read. `/forget` deletes yours.',
    ...(base ? [`-# Privacy: <${base}/privacy>`] : []),
    ...(contact ? [md`-# Contact: ${contact}`.markdown] : []),
  ];
  const files = [
    textFile('wizards.txt', wizards),
    textFile('characters.txt', characters),
    textFile('session.txt', session),
  ];
  await interaction.reply({ content: lines.join('\n'), files });
}
