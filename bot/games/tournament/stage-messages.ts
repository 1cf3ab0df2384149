import { type MatchTable, MAX_RATED_ENTRANTS, titleChances } from '../../../core/odds/title.js';
import { count, listInWords, percent, shorten } from '../../../core/text/words.js';
import type { Stage } from '../../../core/tournament/bracket.js';
import { narrateMatch } from '../../../core/tournament/narrate.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { BLANK, md, type MessageLine } from '../../format/markdown.js';
import type { Draft } from '../../format/post.js';
import { Extra } from '../extra.js';
import type { GameTools } from '../game.js';
import { SHORT_NAME_LENGTH } from '../live-steps.js';

const MAX_FAVOURITES = 3;

/** A knockout's messages between its battles: who meets whom, who is likely to win it all, and results alone. */
export class StageMessages {
  private table: Extra<MatchTable | undefined> | undefined;

  constructor(
    private readonly tournament: Tournament,
    private readonly stages: Stage[],
    private readonly tools: GameTools,
  ) {}

  /** One table of pairings serves every stage that shows favourites. */
  prepare(): Extra<MatchTable | undefined> | undefined {
    const first = this.stages.find(isRated);
    if (first)
      this.table ??= new Extra(
        () => this.tools.jobs.matchChances(this.tournament.competitors, first.seats),
        this.tools.logError,
      );
    return this.table;
  }

  opening(stage: Stage): Draft {
    const { competitors } = this.tournament;
    const head = [md`⚔️ **${stage.name}**`];
    const byes = stage.byes.map((position) => competitors[position].name);
    const draft: Draft = {
      head,
      bare: head,
      body: [
        ...stage.matches.map(({ a, b }) => md`${competitors[a].name} **vs.** ${competitors[b].name}`),
        ...(byes.length > 0 ? [md`-# Through without a fight: ${listInWords(byes)}`] : []),
      ],
      overflowName: 'stage.txt',
    };
    const table = isRated(stage) ? this.prepare() : undefined;
    const rated = (): Draft | undefined =>
      table?.value && { ...draft, foot: this.favourites(stage, table.value) };
    return rated() ?? { ...draft, later: table?.ready.then(rated) };
  }

  results(stage: Stage): Draft {
    const head = [md`📜 **${stage.name}: the results**`];
    return {
      head,
      bare: head,
      body: stage.matches.map((match) => md`${narrateMatch(this.tournament, match)}`),
      overflowName: 'results.txt',
    };
  }

  private favourites({ seats }: Stage, table: MatchTable): MessageLine[] {
    const best = [...titleChances(seats, table)].sort((x, y) => y[1] - x[1]).slice(0, MAX_FAVOURITES);
    const sampled = table.sampled.filter(({ a, b }) => seats.includes(a) && seats.includes(b)).length;
    return [
      BLANK,
      md`📊 **Title chances**`,
      ...best.map(
        ([position, chance]) =>
          md`${shorten(this.tournament.competitors[position].name, 2 * SHORT_NAME_LENGTH)}: ${percent(chance, 1)}`,
      ),
      ...(sampled > 0 ? [md`-# Estimated: ${count(sampled, 'pairing')} had to be sampled.`] : []),
    ];
  }
}

function isRated({ seats }: Stage): boolean {
  return seats.length <= MAX_RATED_ENTRANTS;
}
