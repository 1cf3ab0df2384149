import characters from '../../examples/characters.txt?raw';
import session from '../../examples/session.txt?raw';
import wizards from '../../examples/wizards.txt?raw';
import { ARROW } from '../discord/arrow.js';
import type { Interaction } from '../discord/interaction.js';
import { textFile } from '../format/post.js';
import { IDLE_DAYS } from '../playback/playbacks.js';
import { QUOTAS } from './quotas.js';

const { livePlaybacks, commandsAMinute } = QUOTAS;

const HELP = `⚔️ **\`/battle\`**: a tournament from a file. Try \`format:knockout live:true\`. Attach wizards.txt, or nothing to type in a form.
\`\`\`
Name: Merlin
POW: 12
DEF: 15
\`\`\`An attack hits when POW + d10 beats DEF. wizards.txt shows hit points, spells, healing and fleeing.

🎲 **\`/session\`**: a party's free-for-all. Attach characters.txt and session.txt, or characters.txt alone to let the dice play. A signature move lands when the roll reaches the armor class. Below 0 hit points is dead.

${ARROW} React on the newest round for the next, or press **Autoplay**. The host can **Skip battle** or **Finish**.
\`/odds\` tells if a fight is fair. \`/check\` finds mistakes in a file. \`/resume\` brings back a buried round.

-# Stored: your files and the results, which anyone with the link can read. While a game runs, also the ids of its server, channel and host. An idle game ends after ${IDLE_DAYS} days.
-# Limits for a user: ${livePlaybacks.user} games at once, ${commandsAMinute.user} commands a minute. For a server: ${livePlaybacks.server} and ${commandsAMinute.server}.`;

export async function helpCommand(interaction: Interaction): Promise<void> {
  await interaction.defer('asker');
  const files = [
    textFile('wizards.txt', wizards),
    textFile('characters.txt', characters),
    textFile('session.txt', session),
  ];
  await interaction.reply({ content: HELP, files });
}
