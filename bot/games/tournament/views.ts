import { versus } from '../../../core/wizards/duel/narrate.js';
import { battleTitles, type Stage, stagesOf } from '../../../core/wizards/tournament/bracket.js';
import { narrateSequel } from '../../../core/wizards/tournament/narrate.js';
import {
  formatOf,
  hasTable,
  pairingAt,
  tableBattlesIn,
  type Tournament,
} from '../../../core/wizards/tournament/tournament.js';
import type { PostDraft } from '../../messages/post.js';
import type { Chapter, GameTools, LiveView, Presentation, RoundsView } from '../game.js';
import { liveSteps } from '../live-steps.js';
import { portraitOf } from '../portraits.js';
import type { ShownBattle, ShownBattles } from './battles.js';
import { closingDraft, liveDraft } from './live-messages.js';
import { type BattleLabels, roundDraft } from './round-messages.js';
import { hasFaceOffs, StageMessages } from './stage-messages.js';
import { tableLines } from './table-lines.js';

/** In the live view, earlier stages are told as results alone, so that any field takes about as long as one of 32. */
const LIVE_STAGES = 5;
/** A live round robin pauses after this many battles, the length of a knockout of 32. */
const BATTLES_BETWEEN_PAUSES = 31;

function chapterList(tournament: Tournament, stages: Stage[], shownStages: number): Chapter[] {
  const inTable = Array.from({ length: tableBattlesIn(tournament) }, (_, battle) => ({ battle }));
  const inBracket = stages.flatMap((stage, index): Chapter[] => [
    // After a table, its last battle has said who meets in the final.
    ...(inTable.length > 0 ? [] : [{ opens: stage }]),
    ...(index < stages.length - shownStages
      ? [{ sumsUp: stage }]
      : stage.matches.flatMap(({ battles }) => battles.map((battle) => ({ battle })))),
  ]);
  return [...inTable, ...inBracket];
}

export function liveChapters(tournament: Tournament): Chapter[] {
  return chapterList(tournament, stagesOf(tournament), LIVE_STAGES);
}

/** What both views of a tournament share. */
abstract class TournamentView {
  readonly chapters: number;
  protected readonly chapterList: Chapter[];
  protected readonly stageMessages: StageMessages;
  private readonly stages: Stage[];
  protected readonly titles: string[];

  constructor(
    protected readonly tournament: Tournament,
    protected readonly shownBattles: ShownBattles,
    tools: GameTools,
    private readonly shows: { stages: number; pictures: boolean },
  ) {
    const stages = stagesOf(tournament);
    this.stages = stages;
    this.chapterList = chapterList(tournament, stages, shows.stages);
    this.chapters = this.chapterList.length;
    this.titles = battleTitles(tournament);
    this.stageMessages = new StageMessages(tournament, stages, tools);
  }

  prepare(index: number): Promise<unknown> {
    const [chapter, ...coming] = this.chapterList.slice(index, index + 3);
    const next = [chapter, ...coming].find((one) => 'battle' in one);
    const ready = next && this.shownBattles.prepare(next.battle, this.shows);
    if (!hasTable(this.tournament)) this.stageMessages.prepare();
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
      tableLines: () => tableLines(this.tournament, battle),
      extraLine: hasFaceOff ? presentation.faceOff?.roundLine([a, b]) : presentation.stepLine,
      pings: presentation.pingsOwners && !refight ? owners.filter((owner) => owner !== null) : [],
    };
  }

  /** The chapter's draft: from `ofBattle`, unless it is a stage's. */
  protected draft(
    index: number,
    ofBattle: (battle: ShownBattle, labels: BattleLabels) => PostDraft,
    presentation: Presentation = {},
  ): PostDraft {
    const chapter = this.chapterList[index];
    if ('battle' in chapter)
      return ofBattle(this.shownBattles.at(chapter.battle), this.labels(chapter.battle, presentation));
    return 'opens' in chapter
      ? this.stageMessages.opening(chapter.opens, presentation)
      : this.stageMessages.results(chapter.sumsUp, presentation);
  }

  /** A battle opens with a picture of both wizards, which is added once the words are posted. */
  protected withPicture(draft: PostDraft, index: number): PostDraft {
    const chapter = this.chapterList[index];
    if (!('battle' in chapter)) return draft;
    const { replay, tools } = this.shownBattles.at(chapter.battle);
    return { ...draft, picture: portraitOf(replay.pairing, tools.jobs) };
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

  step(chapter: number, round: number): PostDraft {
    const draft = this.draft(chapter, (battle, labels) =>
      roundDraft(battle, round, labels, this.describe(chapter + 1)),
    );
    return round === 0 ? this.withPicture(draft, chapter) : draft;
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

  step(chapter: number, last: number, presentation: Presentation, first = last): PostDraft {
    const draft = this.draft(
      chapter,
      (battle, labels) => liveDraft(battle, { first, last }, labels),
      presentation,
    );
    return first === 0 ? this.withPicture(draft, chapter) : draft;
  }

  closing(chapter: number, presentation: Presentation): PostDraft {
    return this.draft(chapter, closingDraft, presentation);
  }

  faceOff(index: number, presentation: Presentation): PostDraft | undefined {
    const chapter = this.chapterList[index];
    if (!presentation.faceOff || !('battle' in chapter) || !this.opensWithFaceOff(chapter.battle))
      return undefined;
    const battle = this.tournament.battles[chapter.battle];
    const { title, pings } = this.labels(chapter.battle, presentation);
    const pairing = pairingAt(this.tournament.competitors, battle);
    const draft = presentation.faceOff.draft({ chapter: index, title, pair: [battle.a, battle.b], pairing });
    return this.withPicture({ ...draft, pings }, index);
  }

  /** The final's own message says who meets in it. Its stage keeps its number, since stored playbacks count chapters. */
  skips(index: number): boolean {
    const chapter = this.chapterList[index];
    return 'opens' in chapter && chapter.opens.seats.length === 2;
  }

  pauseAfter(chapter: number): string | undefined {
    const played = chapter + 1;
    const isDue = played % BATTLES_BETWEEN_PAUSES === 0 && played < tableBattlesIn(this.tournament);
    return isDue
      ? `Paused, as a ${formatOf(this.tournament).label.toLowerCase()} is after every ${BATTLES_BETWEEN_PAUSES} battles.`
      : undefined;
  }
}
