import { versus } from '../../../core/duel/narrate.js';
import { battleTitles, type Stage, stagesOf } from '../../../core/tournament/bracket.js';
import { narrateSequel } from '../../../core/tournament/narrate.js';
import { pairingAt, type Tournament } from '../../../core/tournament/tournament.js';
import type { Draft } from '../../format/post.js';
import type { Chapter, GameTools, LiveView, Presentation, RoundsView } from '../game.js';
import { liveSteps } from '../live-steps.js';
import { portraitOf } from '../portraits.js';
import type { ShownBattle, ShownBattles } from './battles.js';
import { closingDraft, liveDraft } from './live-messages.js';
import { type BattleLabels, roundDraft } from './round-messages.js';
import { hasFaceOffs, StageMessages } from './stage-messages.js';

/** In the live view, earlier stages are told as results alone, so that any field takes about as long as one of 32. */
const LIVE_STAGES = 5;
/** A live round robin pauses after this many battles, the length of a knockout of 32. */
const BATTLES_BETWEEN_PAUSES = 31;

function chapterList(tournament: Tournament, stages: Stage[], shownStages: number): Chapter[] {
  if (stages.length === 0) return tournament.battles.map((_, battle) => ({ battle }));
  return stages.flatMap((stage, index): Chapter[] => [
    { opens: stage },
    ...(index < stages.length - shownStages
      ? [{ sumsUp: stage }]
      : stage.matches.flatMap(({ battles }) => battles.map((battle) => ({ battle })))),
  ]);
}

/** What both views of a tournament share. */
abstract class TournamentView {
  readonly chapters: number;
  readonly chapterList: Chapter[];
  protected readonly stageMessages: StageMessages;
  private readonly stages: Stage[];
  protected readonly titles: string[];

  constructor(
    protected readonly tournament: Tournament,
    protected readonly shownBattles: ShownBattles,
    protected readonly tools: GameTools,
    private readonly shows: { stages: number; pictures: boolean },
  ) {
    const stages = (this.stages = stagesOf(tournament));
    this.chapterList = chapterList(tournament, stages, shows.stages);
    this.chapters = this.chapterList.length;
    this.titles = battleTitles(tournament);
    this.stageMessages = new StageMessages(tournament, stages, tools);
  }

  prepare(index: number): Promise<unknown> {
    const [chapter, ...coming] = this.chapterList.slice(index, index + 3);
    const next = [chapter, ...coming].find((one) => 'battle' in one);
    const ready = next && this.shownBattles.prepare(next.battle, this.shows);
    this.stageMessages.prepare();
    return Promise.resolve('battle' in chapter ? ready : undefined);
  }

  protected opensWithFaceOff(battle: number): boolean {
    return this.stages.some(
      (stage) => hasFaceOffs(stage) && stage.matches.some(({ battles }) => battles[0] === battle),
    );
  }

  protected labels(battle: number, presentation: Presentation): BattleLabels {
    const { a, b, refight } = this.tournament.battles[battle];
    const hasFaceOff = presentation.faceOff !== undefined && this.opensWithFaceOff(battle);
    const owners = [a, b].map((position) => presentation.owners?.[position] ?? null);
    return {
      title: presentation.battleTitle ?? this.titles[battle],
      sequel: narrateSequel(this.tournament, battle),
      owners,
      extraLine: hasFaceOff ? presentation.faceOff?.roundLine([a, b]) : undefined,
      pings: presentation.pingsOwners && !refight ? owners.filter((owner) => owner !== null) : [],
    };
  }

  /** The chapter's draft: from `ofBattle`, unless it is a stage's. */
  protected draft(
    index: number,
    ofBattle: (battle: ShownBattle, labels: BattleLabels) => Draft,
    presentation: Presentation = {},
  ): Draft {
    const chapter = this.chapterList[index];
    if ('battle' in chapter)
      return ofBattle(this.shownBattles.at(chapter.battle), this.labels(chapter.battle, presentation));
    return 'opens' in chapter
      ? this.stageMessages.opening(chapter.opens, presentation)
      : this.stageMessages.results(chapter.sumsUp, presentation);
  }

  protected roundsIn(index: number): number {
    const chapter = this.chapterList[index];
    return 'battle' in chapter ? this.shownBattles.at(chapter.battle).replay.rounds.length : 0;
  }
}

export class TournamentRounds extends TournamentView implements RoundsView {
  constructor(tournament: Tournament, shownBattles: ShownBattles, tools: GameTools) {
    super(tournament, shownBattles, tools, { stages: Infinity, pictures: true });
  }

  stepsIn(chapter: number): number {
    return Math.max(1, this.roundsIn(chapter));
  }

  isInterlude(chapter: number): boolean {
    return !('battle' in this.chapterList[chapter]);
  }

  step(chapter: number, round: number): Draft {
    return this.draft(chapter, (battle, labels) =>
      roundDraft(battle, round, labels, this.describe(chapter + 1)),
    );
  }

  private describe(index: number): string {
    const { competitors, battles } = this.tournament;
    const chapter = this.chapterList.at(index);
    if (!chapter) return 'the final standings';
    if ('battle' in chapter) return versus(pairingAt(competitors, battles[chapter.battle]));
    return `the ${('opens' in chapter ? chapter.opens : chapter.sumsUp).name.toLowerCase()}`;
  }
}

export class TournamentLive extends TournamentView implements LiveView {
  constructor(tournament: Tournament, shownBattles: ShownBattles, tools: GameTools) {
    super(tournament, shownBattles, tools, { stages: LIVE_STAGES, pictures: false });
  }

  stepsIn(chapter: number): number {
    return liveSteps(this.roundsIn(chapter));
  }

  step(chapter: number, step: number, presentation: Presentation): Draft {
    return this.draft(chapter, (battle, labels) => liveDraft(battle, step, labels), presentation);
  }

  closing(chapter: number, presentation: Presentation): Draft {
    return this.draft(chapter, closingDraft, presentation);
  }

  faceOff(index: number, presentation: Presentation): Draft | undefined {
    const chapter = this.chapterList[index];
    if (!presentation.faceOff || !('battle' in chapter) || !this.opensWithFaceOff(chapter.battle))
      return undefined;
    const battle = this.tournament.battles[chapter.battle];
    const { title, pings } = this.labels(chapter.battle, presentation);
    const pairing = pairingAt(this.tournament.competitors, battle);
    return {
      ...presentation.faceOff.draft({ chapter: index, title, pair: [battle.a, battle.b], pairing }),
      picture: portraitOf(pairing, this.tools.jobs),
      pings,
    };
  }

  pauseAfter(chapter: number): string | undefined {
    const played = chapter + 1;
    const isDue =
      this.tournament.schedule !== 'knockout' &&
      played % BATTLES_BETWEEN_PAUSES === 0 &&
      played < this.chapters;
    return isDue ? `Paused, as a round robin is after every ${BATTLES_BETWEEN_PAUSES} battles.` : undefined;
  }
}
