import pMap from 'p-map';
import { count } from '../../../core/text/words.js';
import { explainFailure } from '../../discord/failures.js';
import type { Router } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { md } from '../../format/markdown.js';
import type { Member } from '../../members/members.js';
import type { MemberServices } from '../../members/member-services.js';

/** Something beside playbacks that can hold a member's id. */
export interface HoldsIds {
  forgetMember(userId: string, member: Member | undefined): Promise<void>;
}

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

/** The member's own document says where the rest is, so it goes last, and a run that is cut short can be run again. */
async function forget(
  userId: string,
  { members, playbacks, functions }: MemberServices,
  holders: HoldsIds[],
): Promise<void> {
  let member: Member | undefined;
  do {
    member = await members.get(userId);
    const results = member?.results ?? [];
    for (const holder of holders) await holder.forgetMember(userId, member);
    await playbacks.forgetMember(userId, results);
    await pMap(results, (id) => functions.deleteResult(id, userId), { concurrency: 4 });
  } while (!(await members.deleteIfOnly(userId, member)));
}

export function routeForget(router: Router, services: MemberServices, holders: HoldsIds[]): void {
  router.onCommand('forget', async (interaction) => {
    await interaction.defer('asker');
    const content = describe(await services.members.get(interaction.person.id));
    await interaction.tell({
      content,
      buttons: [{ label: 'Delete everything', id: 'forget:all', look: 'Danger' }],
    });
  });
  router.onButton(['forget'], async (interaction) => {
    await interaction.acknowledgePress();
    try {
      await forget(interaction.person.id, services, holders);
    } catch (error) {
      throw new Declined(`${CUT_SHORT}\n-# ${explainFailure(error, interaction, services.log)}`);
    }
    await interaction.rewritePressed({ content: `✅ **Deleted.** I have forgotten you.\n\n${WHAT_STAYS}` });
  });
}
