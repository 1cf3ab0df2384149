import { count } from '../../../core/text/words.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { beatenBy, CIRCLE, stanceOf } from '../../../core/wizards/roster/stances.js';
import type { Interaction } from '../../discord/interaction.js';
import { portraitOf } from '../../games/portraits.js';
import { unlessNewer } from '../../load-documents.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { OwnRecord } from '../../members/own-record.js';
import type { ServerGames } from '../../members/records.js';
import { spellLines } from '../../members/wizard.js';
import type { Button } from '../../messages/buttons.js';
import { BLANK, md, mention, type MessageLine, owned } from '../../messages/markdown.js';
import { compose, type PostDraft, type Post } from '../../messages/post.js';
import { DUEL_BUTTONS } from '../duels/buttons.js';
import type { Services } from '../feature.js';
import { CARD_BUTTONS } from './buttons.js';
import { recordOf } from './record.js';
import { headToHeadLine, recordLines, resultLine } from './record-lines.js';

const OWN_BUTTONS: Button[] = [
  { label: 'Edit', id: CARD_BUTTONS.edit.write(), look: 'Primary' },
  { label: 'Edit numbers', id: CARD_BUTTONS.numbers.write() },
  { label: 'Reroll', id: CARD_BUTTONS.reroll.write() },
  { label: 'New look', id: CARD_BUTTONS.looks.write({ first: 0 }) },
  { label: 'Practice here', id: DUEL_BUTTONS.practice.write(), startsRow: true },
  { label: 'Show', id: CARD_BUTTONS.show.write() },
];

function stanceLines(wizard: Competitor): MessageLine[] {
  const stance = stanceOf(wizard);
  if (!stance) return [];
  const stronger = CIRCLE.find((other) => beatenBy(other) === stance);
  return [
    md`🥋 **${stance}** stance${stronger ? `: it beats ${beatenBy(stance)}, and loses to ${stronger}` : ''}`,
  ];
}

function wizardCardLines(wizard: Competitor): MessageLine[] {
  return [
    ...stanceLines(wizard),
    md`⚔️ Power ${wizard.pow}, which helps to hit. Defence ${wizard.def}, which helps to dodge.`,
    ...spellLines(wizard),
    md`✨ Magic Missile on any other turn`,
    md`❤️ **${count(wizard.hp, 'hit point')}**`,
    md`-# Stronger numbers get fewer hit points, so that all wizards are fair.`,
  ];
}

/** The oldest results are left out if the card would not fit one message. */
function fitted(draft: PostDraft, results: MessageLine[]): Post {
  const post = compose({
    ...draft,
    foot: results.length > 0 ? [BLANK, md`**Latest results**`, ...results] : [],
  });
  return results.length > 0 && post.files?.length ? fitted(draft, results.slice(0, -1)) : post;
}

export interface CardExtras {
  /** Said above the card. */
  news?: MessageLine[];
}

/** A wizard with its owner's record, for the owner, for another member, or for the whole channel. */
export class Cards {
  constructor(private readonly services: Services) {}

  async own(interaction: Interaction, { news = [] }: CardExtras = {}): Promise<Post> {
    const { members, settings } = this.services;
    const { id } = interaction.person;
    const wizard = await members.wizardOf(id);
    const [record, names] = await Promise.all([
      this.record(id, interaction),
      HiddenNames.in(interaction.guildId, settings).catch(unlessNewer),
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
      body: [...wizardCardLines(wizard), ...record.summary],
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
      body: wizard ? [...wizardCardLines(wizard), ...record.summary] : [],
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
      body: wizardCardLines(wizard),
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
    const { records, settings, functions } = this.services;
    const read = async (serverId: string): Promise<[ServerGames, HiddenNames, OwnRecord, OwnRecord]> => {
      const games = await records.of(serverId);
      const theirs = records.memberOf(serverId, userId, games);
      const askers = userId === person.id ? theirs : records.memberOf(serverId, person.id, games);
      return [games, ...(await Promise.all([HiddenNames.in(serverId, settings), theirs, askers]))];
    };
    const stored = guildId && (await read(guildId).catch(unlessNewer));
    if (!stored) return { summary: [], results: [] };
    const [games, names, theirs, askers] = stored;
    const record = recordOf(userId, games, theirs);
    const base =
      record.latest.length > 0 ? await functions.base(person.id).catch(() => undefined) : undefined;
    return {
      summary: [...recordLines(record), ...(userId === person.id ? [] : [headToHeadLine(askers, userId)])],
      results: record.latest.map((game) =>
        resultLine(game, userId, { names, base, noLinksUntil: games.server.older?.noLinksUntil }),
      ),
    };
  }
}
