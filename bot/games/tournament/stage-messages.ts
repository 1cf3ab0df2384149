import { count, listInWords, percent, shorten } from '../../../core/text/words.js';
import { narrateStory } from '../../../core/wizards/commentary/story.js';
import { type MatchTable, titleChances } from '../../../core/wizards/odds/title.js';
import { loserOf, type Stage } from '../../../core/wizards/tournament/bracket.js';
import type { Tournament } from '../../../core/wizards/tournament/tournament.js';
import { BLANK, md, mention, type MessageLine } from '../../messages/markdown.js';
import type { PostDraft } from '../../messages/post.js';
import { Extra } from '../extra.js';
import type { GameTools, Presentation } from '../game.js';
import { SHORT_NAME_LENGTH } from '../live-steps.js';
import { fitName } from './round-messages.js';

const MAX_FAVOURITES = 3;

/** A knockout's messages between its battles: who meets whom, who is likely to win it all, and results alone. */
export class StageMessages {
  private table: Extra<MatchTable | undefined> | undefined;
  /** Aborted once no stage will show title chances. */
  private readonly wanted = new AbortController();

  constructor(
    private readonly tournament: Tournament,
    private readonly stages: Stage[],
    private readonly tools: GameTools,
  ) {}

  /** One table of pairings serves every stage that shows favourites. */
  prepare(): Extra<MatchTable | undefined> | undefined {
    if (this.stages.length === 0 || this.table) return this.table;
    const { jobs, logError } = this.tools.until(this.wanted.signal);
    this.table = new Extra(() => jobs.matchChances(this.tournament.competitors), logError);
    return this.table;
  }

  opening(stage: Stage, presentation: Presentation): PostDraft {
    const { competitors } = this.tournament;
    const { owners, stageButtons: buttons } = presentation;
    const head = [md`⚔️ **${stage.name}**`];
    const who = (position: number): MessageLine => this.withOwner(position, presentation);
    const byes = owners
      ? [BLANK, md`**Through without a fight**`, ...stage.byes.map(who)]
      : [
          md`-# Through without a fight: ${listInWords(stage.byes.map((position) => competitors[position].name))}`,
        ];
    const draft: PostDraft = {
      head,
      bare: head,
      body: [
        ...stage.matches.map(({ a, b }) => md`${who(a)} **vs.** ${who(b)}`),
        ...(stage.byes.length > 0 ? byes : []),
      ],
      buttons,
      isPaged: owners !== undefined,
      overflowName: 'stage.txt',
    };
    const hidesOdds = presentation.faceOff !== undefined && hasFaceOffs(stage);
    if (hidesOdds && stage.seats.length <= 4) {
      this.wanted.abort();
      return draft;
    }
    const table = this.prepare();
    const rated = (): PostDraft | undefined =>
      table?.value && { ...draft, foot: this.favourites(stage, table.value, hidesOdds) };
    return rated() ?? { ...draft, later: table?.ready.then(rated) };
  }

  results(stage: Stage, presentation: Presentation): PostDraft {
    const head = [md`📜 **${stage.name}: the results**`];
    const who = (position: number): MessageLine => this.withOwner(position, presentation);
    return {
      head,
      bare: head,
      body: stage.matches.map(
        (match) =>
          md`${who(match.winner)} beat ${who(loserOf(match))}${narrateStory(this.tournament, match, fitName)}`,
      ),
      buttons: presentation.stageButtons,
      isPaged: presentation.owners !== undefined,
      overflowName: 'results.txt',
    };
  }

  private withOwner(position: number, { owners }: Presentation): MessageLine {
    const { name } = this.tournament.competitors[position];
    const owner = owners?.[position];
    return owner ? md`${name} (${mention(owner)})` : md`${name}`;
  }

  /** The title chances of both sides of a match would give its odds away. So `hidesOdds` ends the list before that can be worked out. */
  private favourites({ seats, matches }: Stage, table: MatchTable, hidesOdds: boolean): MessageLine[] {
    const ranked = [...titleChances(seats, table)].sort((x, y) => y[1] - x[1]);
    const rankOf = (position: number): number => ranked.findIndex(([other]) => other === position);
    const safe = Math.min(seats.length / 2 - 1, ...matches.map(({ a, b }) => Math.max(rankOf(a), rankOf(b))));
    const best = ranked.slice(0, hidesOdds ? Math.min(safe, MAX_FAVOURITES) : MAX_FAVOURITES);
    // One chance alone compares with nothing.
    if (best.length < 2) return [];
    const sampled = table.sampled.filter(({ a, b }) => seats.includes(a) && seats.includes(b)).length;
    return [
      BLANK,
      md`📊 **Title chances**${hidesOdds ? ' (only the favourites)' : ''}`,
      ...best.map(
        ([position, chance]) =>
          md`${shorten(this.tournament.competitors[position].name, 2 * SHORT_NAME_LENGTH)}: ${percent(chance, 1)}`,
      ),
      ...(sampled > 0 ? [md`-# Estimated: ${count(sampled, 'pairing')} had to be sampled.`] : []),
    ];
  }
}

/** From the quarter-finals on. */
export function hasFaceOffs({ seats }: Stage): boolean {
  return seats.length <= 8;
}
