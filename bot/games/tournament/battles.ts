import { Commentary } from '../../../core/wizards/commentary/commentary.js';
import type { BattleReplay } from '../../../core/wizards/duel/events.js';
import { type Finding, lowPointOf, type UpsetSearch } from '../../../core/wizards/odds/upset.js';
import type { WinChances } from '../../../core/wizards/odds/win-chances.js';
import { replayBattle, type Tournament } from '../../../core/wizards/tournament/tournament.js';
import { Extra } from '../extra.js';
import type { GameTools } from '../game.js';

/** A battle's rounds, with the extras that have been asked for. */
export interface ShownBattle {
  replay: BattleReplay;
  commentary: Commentary;
  /** For its extras, which are dropped if they have not started when a later battle opens. */
  tools: GameTools;
  life: AbortController;
  chances?: Extra<WinChances | undefined>;
  picture?: Extra<Uint8Array>;
}

/** A tournament's battles as they come up, and the slow work on them. */
export class ShownBattles {
  /** The current battle and the next. */
  private readonly open = new Map<number, ShownBattle>();
  /** What each battle's live chances showed, kept for the search for an upset. */
  private readonly findings = new Map<number, Finding>();
  private upset: Extra<UpsetSearch> | undefined;

  constructor(
    private readonly tournament: Tournament,
    private readonly tools: GameTools,
  ) {}

  at(battle: number): ShownBattle {
    const known = this.open.get(battle);
    if (known) return known;
    const replay = replayBattle(this.tournament, battle);
    const commentary = new Commentary(this.tournament, battle, replay);
    const life = new AbortController();
    const shown = { replay, commentary, life, tools: this.tools.until(life.signal) };
    this.open.set(battle, shown);
    return shown;
  }

  /** Starts the extras of a battle and of the next, and lets go of earlier ones. Resolves when this one's are ready. */
  prepare(battle: number, wanted: { pictures: boolean }): Promise<unknown> {
    for (const [earlier, { life }] of this.open) {
      if (earlier >= battle) continue;
      life.abort();
      this.open.delete(earlier);
    }
    const ready = this.startExtras(battle, wanted);
    if (battle + 1 < this.tournament.battles.length) void this.startExtras(battle + 1, wanted);
    else this.searchForUpset();
    return ready;
  }

  searchForUpset(): Extra<UpsetSearch> {
    const search = async (): Promise<UpsetSearch> => {
      await Promise.all([...this.open.values()].flatMap(({ chances }) => chances?.ready ?? []));
      return this.tools.jobs.biggestUpset(this.tournament, this.findings);
    };
    this.upset ??= new Extra(search, this.tools.logError);
    return this.upset;
  }

  private async startExtras(battle: number, { pictures }: { pictures: boolean }): Promise<void> {
    const shown = this.at(battle);
    const { jobs, logError } = shown.tools;
    const { replay } = shown;
    if (replay.rounds.length === 0) return;
    shown.chances ??= new Extra(async () => {
      const chances = await jobs.winChances(replay);
      const { winner } = replay.outcome;
      if (winner !== null) this.findings.set(battle, lowPointOf(chances, winner));
      return chances;
    }, logError);
    if (pictures) shown.picture ??= new Extra(() => jobs.battlePicture(replay), logError);
    await Promise.all([shown.chances.ready, shown.picture?.ready]);
  }
}
