import type { TournamentRecord } from '../../../core/api/record.js';
import { SUMMARY_FILE } from '../../../core/api/result-files.js';
import type { Competitor } from '../../../core/duel/competitor.js';
import { describeStats } from '../../../core/duel/narrate.js';
import { narrateUpset } from '../../../core/odds/narrate.js';
import { count, shorten } from '../../../core/text/words.js';
import { battleTitles, stagesOf } from '../../../core/tournament/bracket.js';
import { describeRecord, narrateChampions, narrateTieBreaks } from '../../../core/tournament/narrate.js';
import { winnerOf } from '../../../core/tournament/schedule.js';
import { standings } from '../../../core/tournament/standings.js';
import { placesIn } from '../../../core/tournament/tournament.js';
import { atMost } from '../../async/at-most.js';
import { BLANK, md, type MessageLine, owned } from '../../format/markdown.js';
import type { Draft, LatePicture, PostFile } from '../../format/post.js';
import { Extra } from '../extra.js';
import type { Game, GameTools, Outline, Presentation, RoundsView, Tally } from '../game.js';
import { SHORT_NAME_LENGTH } from '../live-steps.js';
import { portraitOf } from '../portraits.js';
import { ShownBattles } from './battles.js';
import { TournamentLive, TournamentRounds } from './views.js';

/** After an early Finish, the search for an upset has every battle still to solve. Its budget is a few seconds' work. */
const WAIT_FOR_THE_ENDING_MS = 15_000;
const BYTES_FOR_PICTURES = 100_000;
const BYTES_FOR_A_ROUND = 1_200;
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
  readonly canSkipChapters = true;
  readonly endingFiles = [SUMMARY_FILE.battle];
  readonly format: number;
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
    this.format = record.format;
    this.shownBattles = new ShownBattles(record, tools);
    this.cacheBytes =
      BYTES_FOR_PICTURES + BYTES_FOR_A_ROUND * Math.max(...record.battles.map(({ rounds }) => rounds));
  }

  get rounds(): RoundsView {
    this.drawChampion();
    return (this.views.rounds ??= new TournamentRounds(this.record, this.shownBattles, this.tools));
  }

  get live(): TournamentLive {
    this.drawChampion();
    return (this.views.live ??= new TournamentLive(this.record, this.shownBattles, this.tools));
  }

  introduction(): Draft {
    const { competitors, battles, schedule } = this.record;
    const rounds = roughly(battles.reduce((sum, battle) => sum + battle.rounds, 0));
    // A knockout's count of battles, or of rounds, would give its refights away.
    const size =
      schedule === 'knockout'
        ? `a knockout of ${count(competitors.length - 1, 'match', 'matches')}`
        : `${count(battles.length, 'battle')}, about ${count(rounds, 'round')}`;
    const head = [md`⚔️ **${count(competitors.length, 'competitor')}, ${size}**`];
    return { head, bare: head, body: competitors.map(competitorLine), overflowName: 'competitors.txt' };
  }

  outline(): Outline {
    return { tournament: this.record, chapters: this.live.chapterList };
  }

  tally(): Tally {
    const { record } = this;
    const stages = stagesOf(record);
    const winners =
      stages.length > 0
        ? stages.flatMap(({ matches }) => matches.map(({ winner }) => winner))
        : record.battles.map(winnerOf);
    return {
      places: placesIn(record),
      wins: record.competitors.map((_, position) => winners.filter((winner) => winner === position).length),
    };
  }

  async ending({ owners = [], name: event, endingLines = [], ending }: Presentation): Promise<Draft> {
    const { record, tools } = this;
    if (ending) return { ...ending(record), picture: this.championPicture() };
    const isKnockout = record.schedule === 'knockout';
    const picture = isKnockout
      ? new Extra(() => tools.jobs.bracketPicture(record), tools.logError)
      : undefined;
    const upset = this.shownBattles.searchForUpset();
    await atMost(WAIT_FOR_THE_ENDING_MS, Promise.all([upset.ready, picture?.ready]));

    const table = standings(record);
    const highlight = upset.value
      ? narrateUpset(upset.value, isKnockout ? battleTitles(record) : undefined)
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
        event ? md`🏆 **${table[0].name} wins ${event}!**` : md`🏆 **${narrateChampions(table)}**`,
        ...(highlight ? [md`${highlight}`] : []),
        BLANK,
      ],
      body: isKnockout
        ? [...podium, ...(key ?? [])]
        : [
            ...table.map((row) => md`**${row.place}** · ${row.name}: ${describeRecord(row)}`),
            ...narrateTieBreaks(table).map((why) => md`-# ${why}`),
          ],
      foot: [BLANK, ...endingLines, md`Seed: ${record.seed}`],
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
