import pTimeout from 'p-timeout';
import { SUMMARY_FILE } from '../../../core/api/file-names.js';
import type { TournamentRecord } from '../../../core/api/record.js';
import { count, shorten } from '../../../core/text/words.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { describeStats } from '../../../core/wizards/duel/narrate.js';
import { narrateUpset } from '../../../core/wizards/odds/narrate.js';
import { battleTitles } from '../../../core/wizards/tournament/bracket.js';
import {
  describeRecord,
  narrateChampions,
  narrateTieBreaks,
} from '../../../core/wizards/tournament/narrate.js';
import { standings } from '../../../core/wizards/tournament/standings.js';
import { formatOf, hasBracket, hasTable, placesIn } from '../../../core/wizards/tournament/tournament.js';
import { BLANK, md, type MessageLine, owned } from '../../messages/markdown.js';
import type { PostDraft, LatePicture, PostFile } from '../../messages/post.js';
import { Extra } from '../extra.js';
import type { Game, GameTools, Outline, Presentation, RoundsView } from '../game.js';
import { SHORT_NAME_LENGTH } from '../live-steps.js';
import { portraitOf } from '../portraits.js';
import { ShownBattles } from './battles.js';
import { liveChapters, TournamentLive, TournamentRounds } from './views.js';

/** After an early Finish, the search for an upset has every battle still to solve. Its budget is a few seconds' work. */
const WAIT_FOR_THE_ENDING_MS = 15_000;
const BYTES_FOR_PICTURES = 100_000;
const BYTES_FOR_A_ROUND = 1_500;
const MEDALS = ['🥇', '🥈', '🥉'];

/** Rounded, so that it does not tell when a lone battle will end. */
function roughly(rounds: number): number {
  const step = Math.max(10, 10 ** (String(rounds).length - 2));
  return rounds === 0 ? 0 : Math.max(5, Math.round(rounds / step) * step);
}

function competitorLine(competitor: Competitor): MessageLine {
  const spells = [...competitor.attacks, ...competitor.environmentals].map(({ name }) => name);
  const habits = [competitor.heals.length > 0 && 'heals', competitor.wimpyChances.length > 0 && 'may flee'];
  const known = [...spells, ...habits].filter(Boolean).join(', ');
  return md`🧙 **${competitor.name}**: ${describeStats(competitor)}${known && ` · ${known}`}`;
}

export class TournamentGame implements Game {
  readonly canSkipChapters: boolean;
  readonly endingFiles = [SUMMARY_FILE.battle];
  readonly cacheBytes: number;
  private readonly shownBattles: ShownBattles;
  /** Only one of the two is ever asked for. */
  private readonly views: { rounds?: RoundsView; live?: TournamentLive } = {};
  /** Drawn while the game plays, so that the ending need not wait for it. */
  private portrait: Extra<PostFile | undefined> | undefined;

  constructor(
    private readonly record: TournamentRecord,
    private readonly tools: GameTools,
  ) {
    // Counting battles would give a duel's refight away.
    this.canSkipChapters = record.competitors.length > 2;
    this.shownBattles = new ShownBattles(record, tools);
    this.cacheBytes =
      BYTES_FOR_PICTURES + BYTES_FOR_A_ROUND * Math.max(...record.battles.map(({ rounds }) => rounds));
  }

  get rounds(): RoundsView {
    this.drawChampion();
    this.views.rounds ??= new TournamentRounds(this.record, this.shownBattles, this.tools);
    return this.views.rounds;
  }

  get live(): TournamentLive {
    this.drawChampion();
    this.views.live ??= new TournamentLive(this.record, this.shownBattles, this.tools);
    return this.views.live;
  }

  introduction(): PostDraft {
    const { competitors, battles } = this.record;
    const rounds = roughly(battles.reduce((sum, battle) => sum + battle.rounds, 0));
    const size = formatOf(this.record).describeSize(competitors.length, rounds);
    const head = [md`⚔️ **${count(competitors.length, 'competitor')}, ${size}**`];
    return { head, bare: head, body: competitors.map(competitorLine), overflowName: 'competitors.txt' };
  }

  outline(): Outline {
    return { tournament: this.record, chapters: liveChapters(this.record) };
  }

  async ending({
    owners = [],
    name: event,
    endingLines,
    endingButtons,
    ending,
  }: Presentation): Promise<PostDraft> {
    const { record, tools } = this;
    if (ending) return { ...(await ending(record)), picture: this.championPicture() };
    const picture = !hasTable(record)
      ? new Extra(() => tools.jobs.bracketPicture(record), tools.logError)
      : undefined;
    const upset = this.shownBattles.searchForUpset();
    await pTimeout(Promise.all([upset.ready, picture?.ready]), {
      milliseconds: WAIT_FOR_THE_ENDING_MS,
      message: false,
    });

    const table = standings(record);
    const highlight = upset.value
      ? narrateUpset(upset.value, hasBracket(record) ? battleTitles(record) : undefined)
      : 'I had no time to find the biggest upset.';
    const podium = table
      .filter(({ place }) => place <= MEDALS.length)
      .map(({ place, name, position }) => md`${MEDALS[place - 1]} ${owned(name, owners[position])}`);
    const champion = owners[table[0].position];
    const bracket = picture?.value;
    const key = bracket?.unnamed.map(
      (position) =>
        md`-# In the picture, Seat ${position + 1} is ${shorten(record.competitors[position].name, SHORT_NAME_LENGTH)}.`,
    );
    return {
      pings: champion ? [champion] : [],
      head: [
        md`${table.length === 2 && table[1].place === 1 ? '🤝' : '🏆'} **${narrateChampions(record, event)}${event ? '!' : ''}**`,
        ...(highlight ? [md`${highlight}`] : []),
        BLANK,
      ],
      body: !hasBracket(record)
        ? [
            ...table.map((row) => md`**${row.place}** · ${row.name}: ${describeRecord(row)}`),
            ...narrateTieBreaks(record).map((why) => md`-# ${why}`),
          ]
        : [...podium, ...(key ?? [])],
      // Members cannot choose a seed, so theirs is only on the page.
      foot: [BLANK, ...(endingLines ? await endingLines() : [md`Seed: ${record.seed}`])],
      buttons: endingButtons,
      files: [
        ...(this.portrait?.value ? [this.portrait.value] : []),
        ...(bracket
          ? [
              {
                name: 'bracket.png',
                bytes: bracket.png,
                description: 'The bracket, with the champion’s way in gold',
              },
            ]
          : []),
      ],
      picture: this.portrait?.value ? undefined : this.championPicture(),
      overflowName: 'standings.txt',
    };
  }

  /** Undefined if first place is shared. */
  private championPicture(): LatePicture | undefined {
    const places = placesIn(this.record);
    const champions = this.record.competitors.filter((_, position) => places[position] === 1);
    return champions.length === 1 ? portraitOf(champions, this.tools.jobs) : undefined;
  }

  private drawChampion(): void {
    this.portrait ??= new Extra(() => this.championPicture()?.draw(), this.tools.logError);
  }
}
