import { NewerVersionError } from '../../../core/api/record.js';
import { count } from '../../../core/text/words.js';
import { slashCommand } from '../../discord/command.js';
import { customId } from '../../discord/custom-id.js';
import { explainFailure } from '../../discord/failures.js';
import { markPrivate, onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { md } from '../../messages/markdown.js';
import type { Member } from '../../members/members.js';
import type { Feature, Services } from '../feature.js';
import { forget } from './forget.js';

const DELETE_EVERYTHING = customId('forget:all');

const WHAT_STAYS = `**What stays**
- Messages that are already posted in Discord.
- Your wizard in stored results, which hold no Discord id. In a game under way it fights on, with no owner, and is not counted.
- Any ban on you, any hiding of your wizard's names, and your removal from a sign-up. These keep your Discord id, so that they still apply.
- A champion's role, if Discord will not let me take it back. A moderator can.
- Files that you played before I had \`/forget\`, or before my list of them was damaged. Whoever runs me can delete those by their link.
- Old versions and backups, if whoever runs me keeps them. On AWS they are deleted after 7 days.`;

const CUT_SHORT =
  'I could not delete everything. Press **Delete everything** again, and I will go on from where I stopped.';

const PARTLY_DONE =
  'I have deleted all that I can read, but not everything. Use `/forget` again once I have been upgraded.';

function describe(member: Member | undefined): string {
  const lines = [
    member?.wizard ? md`- Your wizard, **${member.wizard.name}**.` : md`- No wizard.`,
    md`- ${count(member?.results.length ?? 0, 'result')} that you started from a file or a form.`,
    md`- Your Discord id, in the tables, ladders, records and picks of ${count(member?.servers.length ?? 0, 'server')}, and in any challenge, sign-up or game under way that you are part of.`,
  ];
  return `**What I store about you**\n${lines.map(({ markdown }) => markdown).join('\n')}\n\n**Delete everything** removes all of that, for good.\n\n${WHAT_STAYS}`;
}

export function forgetFeature(services: Services, features: () => Feature[]): Feature {
  return {
    commands: [
      slashCommand({
        name: 'forget',
        description: 'See what is stored about you, and delete it',
        isPrivate: true,
        async run(interaction) {
          await interaction.defer('asker');
          await interaction.tell({
            content: describe(await services.members.get(interaction.person.id)),
            buttons: [{ label: 'Delete everything', id: DELETE_EVERYTHING.write(), look: 'Danger' }],
          });
        },
      }),
    ],
    components: markPrivate(
      onPress(DELETE_EVERYTHING, (interaction) =>
        services.activity.whileForgetting(interaction, async (othersDone) => {
          await interaction.acknowledgePress();
          await othersDone;
          await forget(interaction.person.id, services, features()).catch((error: unknown) => {
            const advice = error instanceof NewerVersionError ? PARTLY_DONE : CUT_SHORT;
            throw new Declined(`${advice}\n-# ${explainFailure(error, interaction, services.log)}`);
          });
          await interaction.rewritePressed({
            content: `✅ **Deleted.** I have forgotten you.\n\n${WHAT_STAYS}`,
          });
        }),
      ),
    ),
  };
}
