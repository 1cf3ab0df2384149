import { SUMMARY_FILE } from '../../core/api/result-files.js';
import { paint } from '../../core/chart/palette.js';
import { SIDES } from '../../core/duel/competitor.js';
import type { BattleReplay, DuelEvent, DuelRound } from '../../core/duel/events.js';
import {
  BATTLE_RULES_CHANGED,
  describeStats,
  narrateEvents,
  narrateHowItEnded,
  narrateOutcome,
  versus,
} from '../../core/duel/narrate.js';
import { narrateUpset } from '../../core/odds/narrate.js';
import { type Finding, lowPointOf, type UpsetSearch } from '../../core/odds/upset.js';
import type { WinChances } from '../../core/odds/win-chances.js';
import { count, percent } from '../../core/text/words.js';
import { describeRecord, narrateChampions } from '../../core/tournament/narrate.js';
import { standings } from '../../core/tournament/standings.js';
import { pairingAt, replayBattle, type Tournament } from '../../core/tournament/tournament.js';
import { bar, BLANK, md, type MessageLine } from '../format/markdown.js';
import type { Draft } from '../format/post.js';
import { atMost, Extra } from './extra.js';
import type { Game, GameTools } from './game.js';

interface Chapter {
  replay: BattleReplay;
  chances?: Extra<WinChances | undefined>;
  picture?: Extra<Uint8Array>;
}

const ICONS: Record<DuelEvent['kind'], string> = {
  hit: '💥',
  miss: '💨',
  heal: '💚',
  environmental: '🌩️',
  strike: '🔥',
  flee: '🏃',
};
/** After an early Finish, the search has every battle still to solve. Its budget is a few seconds' work. */
const WAIT_FOR_THE_UPSET_MS = 15_000;
const BYTES_FOR_PICTURES = 100_000;
const BYTES_FOR_A_ROUND = 1_200;

/** Rounded, so that it does not tell when a lone battle will end. */
function roughly(rounds: number): number {
  const step = Math.max(10, 10 ** (String(rounds).length - 2));
  return rounds === 0 ? 0 : Math.max(5, Math.round(rounds / step) * step);
}

function sideLines({ replay, chances }: Chapter, round: DuelRound): MessageLine[] {
  return SIDES.flatMap((side) => {
    const { name, hp: full } = replay.pairing[side];
    const hp = Math.max(0, round.after[side].hp);
    const chance = chances?.value?.[round.number][side];
    const odds = chance === undefined ? '' : ` · ${percent(chance)} to win`;
    return [md`${paint(side).square} **${name}**`, md`${bar(hp, full)} ${hp}/${full} HP${odds}`];
  });
}

export class TournamentGame implements Game {
  readonly chapters: number;
  readonly canSkipChapters = true;
  readonly endingFiles = [SUMMARY_FILE.battle];
  readonly cacheBytes: number;
  /** The current battle and the next. */
  private readonly open = new Map<number, Chapter>();
  /** What each battle's live chances showed, kept for the search for an upset. */
  private readonly findings = new Map<number, Finding>();
  private upset: Extra<UpsetSearch> | undefined;

  constructor(
    private readonly tournament: Tournament,
    private readonly tools: GameTools,
  ) {
    this.chapters = tournament.battles.length;
    this.cacheBytes =
      BYTES_FOR_PICTURES + BYTES_FOR_A_ROUND * Math.max(...tournament.battles.map(({ rounds }) => rounds));
  }

  roundsIn(chapter: number): number {
    return Math.max(1, this.chapter(chapter).replay.rounds.length);
  }

  introduction(): Draft {
    const { competitors, battles } = this.tournament;
    const rounds = roughly(battles.reduce((sum, battle) => sum + battle.rounds, 0));
    return {
      head: [
        md`⚔️ **${count(competitors.length, 'competitor')}, ${count(battles.length, 'battle')}, about ${count(rounds, 'round')}**`,
      ],
      body: competitors.map((competitor) => {
        const spells = [...competitor.attacks, ...competitor.environmentals].map(({ name }) => name);
        const habits = [
          competitor.heals.length > 0 && 'heals',
          competitor.wimpyChances.length > 0 && 'may flee',
        ];
        const known = [...spells, ...habits].filter(Boolean).join(', ');
        return md`🧙 **${competitor.name}**: ${describeStats(competitor)}${known && ` · ${known}`}`;
      }),
      overflowName: 'competitors.txt',
    };
  }

  round(index: number, roundIndex: number): Draft {
    const chapter = this.chapter(index);
    const { pairing, rounds, rulesChanged } = chapter.replay;
    const battle = `Battle ${index + 1} of ${this.chapters}`;
    const round = rounds.at(roundIndex);
    const overflowName = 'round.txt';
    if (!round) {
      const body = [md`${versus(pairing)}`, ...(rulesChanged ? [md`${BATTLE_RULES_CHANGED}`] : [])];
      return { head: [md`**${battle}**`], body, foot: this.outcomeLines(index), overflowName };
    }

    const isLast = roundIndex === rounds.length - 1;
    const picture = isLast ? chapter.picture?.value : undefined;
    return {
      head: [md`**${battle} · Round ${round.number}**`],
      body: narrateEvents(round, pairing).map((words, at) => md`${ICONS[round.events[at].kind]} ${words}`),
      foot: [BLANK, ...sideLines(chapter, round), ...(isLast ? this.outcomeLines(index) : [])],
      files: picture
        ? [{ name: 'chart.png', bytes: picture, description: 'Both sides’ hit points by round' }]
        : [],
      overflowName,
      bare: [md`**${battle} · Round ${round.number}**`],
    };
  }

  async ending(): Promise<Draft> {
    const upset = this.searchForUpset();
    await atMost(WAIT_FOR_THE_UPSET_MS, upset.ready);
    const table = standings(this.tournament);
    const highlight = upset.value ? narrateUpset(upset.value) : 'I had no time to find the biggest upset.';
    return {
      head: [md`🏆 **${narrateChampions(table)}**`, ...(highlight ? [md`${highlight}`] : []), BLANK],
      body: table.map((row) => md`**${row.place}** · ${row.name}: ${describeRecord(row)}`),
      foot: [BLANK, md`Seed: ${this.tournament.seed}`],
      overflowName: 'standings.txt',
    };
  }

  prepare(index: number): Promise<unknown> {
    for (const open of this.open.keys()) if (open < index) this.open.delete(open);
    const ready = this.startExtras(index);
    if (index + 1 < this.chapters) void this.startExtras(index + 1);
    else this.searchForUpset();
    return ready;
  }

  private chapter(index: number): Chapter {
    const chapter = this.open.get(index) ?? { replay: replayBattle(this.tournament, index) };
    this.open.set(index, chapter);
    return chapter;
  }

  private async startExtras(index: number): Promise<void> {
    const { jobs, logError } = this.tools;
    const chapter = this.chapter(index);
    if (chapter.replay.rounds.length === 0) return;
    chapter.chances ??= new Extra(async () => {
      const chances = await jobs.winChances(chapter.replay);
      const { winner } = chapter.replay.outcome;
      if (winner !== null) this.findings.set(index, lowPointOf(chances, winner));
      return chances;
    }, logError);
    chapter.picture ??= new Extra(() => jobs.battlePicture(chapter.replay), logError);
    await Promise.all([chapter.chances.ready, chapter.picture.ready]);
  }

  private searchForUpset(): Extra<UpsetSearch> {
    return (this.upset ??= new Extra(async () => {
      await Promise.all([...this.open.values()].flatMap(({ chances }) => chances?.ready ?? []));
      return this.tools.jobs.biggestUpset(this.tournament, this.findings);
    }, this.tools.logError));
  }

  private outcomeLines(index: number): MessageLine[] {
    const { competitors, battles } = this.tournament;
    const { pairing, outcome } = this.chapter(index).replay;
    const result = narrateOutcome(outcome, pairing);
    const how = outcome.ending === 'knockout' ? ` ${narrateHowItEnded(outcome, pairing)}` : '';
    const next =
      index + 1 < battles.length ? versus(pairingAt(competitors, battles[index + 1])) : 'the final standings';
    return [BLANK, md`${outcome.winner === null ? '🤝' : '🏆'} **${result}**${how}`, md`Next: ${next}`];
  }
}
