import type { Competitor } from '../../../core/duel/competitor.js';
import { count } from '../../../core/text/words.js';
import type { Interaction } from '../../discord/interaction.js';
import type { Button } from '../../format/buttons.js';
import { BLANK, md, mention, type MessageLine, owned } from '../../format/markdown.js';
import { compose, type Draft, type Post } from '../../format/post.js';
import { portraitOf } from '../../games/portraits.js';
import { unlessNewer } from '../../load-documents.js';
import { HiddenNames } from '../../members/hidden-names.js';
import { spellLines } from '../../members/wizard.js';
import { DUEL_BUTTONS } from '../duels/buttons.js';
import type { Services } from '../feature.js';
import { CARD_BUTTONS } from './buttons.js';
import { MatchUpCache, matchUpLines } from './match-up-lines.js';
import { headToHead, recordOf } from './record.js';
import { headToHeadLine, recordLines, resultLine } from './record-lines.js';

const OWN_BUTTONS: Button[] = [
  { label: 'Edit', id: CARD_BUTTONS.edit.write(), look: 'Primary' },
  { label: 'Edit numbers', id: CARD_BUTTONS.numbers.write() },
  { label: 'Reroll', id: CARD_BUTTONS.reroll.write() },
  { label: 'Practice here', id: DUEL_BUTTONS.practice.write(), startsRow: true },
  { label: 'Show', id: CARD_BUTTONS.show.write() },
];

function wizardCardLines(wizard: Competitor): MessageLine[] {
  return [
    md`⚔️ Power ${wizard.pow}, which helps to hit. Defence ${wizard.def}, which helps to dodge.`,
    ...spellLines(wizard),
    md`✨ Magic Missile on any other turn`,
    md`❤️ **${count(wizard.hp, 'hit point')}**`,
    md`-# Stronger numbers get fewer hit points, so that all wizards are fair.`,
  ];
}

/** The oldest results are left out if the card would not fit one message. */
function fitted(draft: Draft, results: MessageLine[]): Post {
  const post = compose({
    ...draft,
    foot: results.length > 0 ? [BLANK, md`**Latest results**`, ...results] : [],
  });
  return results.length > 0 && post.files?.length ? fitted(draft, results.slice(0, -1)) : post;
}

export interface CardExtras {
  /** Said above the card. */
  news?: MessageLine[];
  /** The wizard before an edit. */
  before?: Competitor;
}

/** A wizard with its match-ups and its owner's record, for the owner, for another member, or for the whole channel. */
export class Cards {
  private readonly matchUps: MatchUpCache;

  constructor(private readonly services: Services) {
    this.matchUps = new MatchUpCache(services.jobsFor);
  }

  async own(interaction: Interaction, { news = [], before }: CardExtras = {}): Promise<Post> {
    const { members, settings } = this.services;
    const { id } = interaction.person;
    const wizard = await members.wizardOf(id);
    const [record, names, now, earlier] = await Promise.all([
      this.record(id, interaction),
      HiddenNames.in(interaction.guildId, settings).catch(unlessNewer),
      this.matchUps.of(wizard, id),
      before && this.matchUps.of(before, id),
      members.noteCardSeen(id),
    ]);
    const canUndo = members.documents.peek(id)?.previous !== undefined;
    const hidden = names?.isHidden(id)
      ? [
          md`🙈 A moderator has hidden your wizard's names in this server. Here it plays as **${names.wizardOf(id, wizard).name}**.`,
        ]
      : [];
    const draft = {
      head: [...news, md`🧙 **${wizard.name}**`, ...hidden],
      body: [
        ...wizardCardLines(wizard),
        ...matchUpLines(now, { withAdvice: true, before: earlier }),
        ...record.summary,
      ],
      picture: portraitOf([wizard], this.services.jobsFor(id)),
      buttons: [...OWN_BUTTONS, ...(canUndo ? [{ label: 'Undo', id: CARD_BUTTONS.undo.write() }] : [])],
      overflowName: 'wizard.txt',
    };
    return fitted(draft, record.results);
  }

  /** As others in this server see it. Looking at a member's card stores nothing about them. */
  async seenByOthers(userId: string, interaction: Interaction): Promise<Post> {
    const { members, settings } = this.services;
    const [member, names, record] = await Promise.all([
      members.get(userId),
      HiddenNames.in(interaction.guildId, settings),
      this.record(userId, interaction),
    ]);
    const wizard = member?.wizard && names.wizardOf(userId, member.wizard);
    const draft = {
      head: [
        wizard
          ? md`🧙 ${owned(wizard.name, userId)}`
          : md`${mention(userId)} has no wizard yet. They get one when they first play.`,
      ],
      body: wizard
        ? [
            ...wizardCardLines(wizard),
            ...matchUpLines(await this.matchUps.of(wizard, interaction.person.id), { withAdvice: false }),
            ...record.summary,
          ]
        : [],
      picture: wizard && portraitOf([wizard], this.services.jobsFor(interaction.person.id)),
      buttons:
        userId === interaction.person.id
          ? []
          : [{ label: 'Challenge', id: DUEL_BUTTONS.challenge.write({ userId }), look: 'Primary' as const }],
      overflowName: 'wizard.txt',
    };
    return fitted(draft, record.results);
  }

  /** A rolled wizard that is not theirs until they keep it. */
  async offer(userId: string, seed: string): Promise<Post> {
    const wizard = await this.services.members.roll(userId, seed);
    return compose({
      picture: portraitOf([wizard], this.services.jobsFor(userId)),
      head: [md`🎲 Your wizard stays as it is, unless you press **Keep**.`, md`🧙 **${wizard.name}**`],
      body: [
        ...wizardCardLines(wizard),
        ...matchUpLines(await this.matchUps.of(wizard, userId), { withAdvice: false }),
      ],
      buttons: [
        { label: 'Keep', id: CARD_BUTTONS.keep.write({ seed }), look: 'Primary' },
        { label: 'Reroll', id: CARD_BUTTONS.reroll.write() },
        { label: 'Back to mine', id: CARD_BUTTONS.back.write() },
      ],
      overflowName: 'wizard.txt',
    });
  }

  /** Empty outside a server, and if its records are in a newer format. It takes a fixed number of calls to the store. */
  private async record(
    userId: string,
    { guildId, person }: Interaction,
  ): Promise<{ summary: MessageLine[]; results: MessageLine[] }> {
    const { servers, duelLogs, settings, functions } = this.services;
    const stored =
      guildId &&
      (await Promise.all([
        servers.of(guildId),
        duelLogs.of(guildId),
        HiddenNames.in(guildId, settings),
      ]).catch(unlessNewer));
    if (!stored) return { summary: [], results: [] };
    const [server, log, names] = stored;
    const record = recordOf(userId, server, log);
    const links =
      record.latest.length > 0 ? await functions.base(person.id).catch(() => undefined) : undefined;
    return {
      summary: [
        ...recordLines(record),
        ...(userId === person.id ? [] : [headToHeadLine(headToHead(person.id, userId, server, log))]),
      ],
      results: record.latest.map((game) => resultLine(game, userId, names, links)),
    };
  }
}
