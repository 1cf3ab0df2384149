import pMap from 'p-map';
import { count } from '../../../core/text/words.js';
import { slashCommand } from '../../discord/command.js';
import { customId } from '../../discord/custom-id.js';
import { explainFailure } from '../../discord/failures.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { md } from '../../format/markdown.js';
import type { Member } from '../../members/members.js';
import type { Feature, Services } from '../feature.js';

const DELETE_EVERYTHING = customId('forget:all');

const WHAT_STAYS = `**What stays**
- Messages that are already posted in Discord.
- Your wizard in stored results, which hold no Discord id. In a game under way it fights on, with no owner, and is not counted.
- Files that you played before I had \`/forget\`. Whoever runs me can delete those by their link.`;

const CUT_SHORT =
  'I could not delete everything. Press **Delete everything** again, and I will go on from where I stopped.';

function describe(member: Member | undefined): string {
  const lines = [
    member?.wizard ? md`- Your wizard, **${member.wizard.name}**.` : md`- No wizard.`,
    md`- ${count(member?.results.length ?? 0, 'result')} that you started from a file or a form.`,
    md`- Your Discord id, in the tables of ${count(member?.servers.length ?? 0, 'server')}, and in any challenge, sign-up or game under way that you are part of.`,
  ];
  return `**What I store about you**\n${lines.map(({ markdown }) => markdown).join('\n')}\n\n**Delete everything** removes all of that, for good.\n\n${WHAT_STAYS}`;
}

/** The member's own document says where the rest is, so it is deleted last. A run that fails can then be repeated. */
async function forget(
  userId: string,
  { members, playbacks, functions }: Services,
  features: Feature[],
): Promise<void> {
  let member: Member | undefined;
  do {
    member = await members.get(userId);
    const results = member?.results ?? [];
    for (const feature of features) await feature.forgetMember?.(userId, member);
    await playbacks.forgetMember(userId, results);
    await pMap(results, (id) => functions.deleteResult(id, userId), { concurrency: 4 });
  } while (!(await members.deleteIfOnly(userId, member)));
}

export function forgetFeature(services: Services, features: () => Feature[]): Feature {
  return {
    commands: [
      slashCommand({
        name: 'forget',
        description: 'See what is stored about you, and delete it',
        async run(interaction) {
          await interaction.defer('asker');
          await interaction.tell({
            content: describe(await services.members.get(interaction.person.id)),
            buttons: [{ label: 'Delete everything', id: DELETE_EVERYTHING.write(), look: 'Danger' }],
          });
        },
      }),
    ],
    components: [
      onPress(DELETE_EVERYTHING, async (interaction) => {
        await interaction.acknowledgePress();
        await forget(interaction.person.id, services, features()).catch((error: unknown) => {
          throw new Declined(`${CUT_SHORT}\n-# ${explainFailure(error, interaction, services.log)}`);
        });
        await interaction.rewritePressed({
          content: `✅ **Deleted.** I have forgotten you.\n\n${WHAT_STAYS}`,
        });
      }),
    ],
  };
}
