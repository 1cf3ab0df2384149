import pTimeout from 'p-timeout';
import { type SessionRecord, wasRolled } from '../../../core/api/record.js';
import { derivedFileNames } from '../../../core/api/result-files.js';
import { replayParty } from '../../../core/api/rulesets.js';
import { OTHERS, paint, PALETTE } from '../../../core/chart/palette.js';
import { sessionChart, sessionPaints } from '../../../core/dnd/chart.js';
import type { PartyReplay } from '../../../core/dnd/replay.js';
import { hasTeams } from '../../../core/dnd/sheet/teams.js';
import { count, shorten } from '../../../core/text/words.js';
import { BLANK, md, type MessageLine } from '../../messages/markdown.js';
import type { PostDraft } from '../../messages/post.js';
import { Extra, WAIT_FOR_EXTRAS_MS } from '../extra.js';
import type { Game, GameTools, LiveView, RoundsView } from '../game.js';
import { liveSteps } from '../live-steps.js';
import { sessionClosingDraft, sessionLiveDraft, sessionRoundDraft, squareOf } from './session-messages.js';

const BYTES_FOR_THE_PICTURE = 100_000;
const BYTES_FOR_AN_ATTACK = 300;
const LEGEND_NAME_LENGTH = 24;

export class SessionGame implements Game {
  readonly rounds: RoundsView;
  readonly live: LiveView;
  readonly canSkipChapters = false;
  readonly endingFiles: string[];
  readonly cacheBytes: number;
  private readonly session: PartyReplay;
  private picture: Extra<Uint8Array> | undefined;

  constructor(
    private readonly record: SessionRecord,
    private readonly tools: GameTools,
  ) {
    const session = replayParty(record);
    this.session = session;
    const shared = { chapters: 1, prepare: () => this.prepare() };
    this.rounds = {
      ...shared,
      stepsIn: () => Math.max(1, session.rounds.length),
      step: (_, round) => sessionRoundDraft(session, round),
      isInterlude: () => false,
    };
    this.live = {
      ...shared,
      stepsIn: () => liveSteps(session.rounds.length),
      step: (_chapter, last, _presentation, first = last) => sessionLiveDraft(session, { first, last }),
      closing: () => sessionClosingDraft(session),
      pauseAfter: () => undefined,
    };
    this.endingFiles = derivedFileNames(record);
    this.cacheBytes = BYTES_FOR_THE_PICTURE + BYTES_FOR_AN_ATTACK * session.rounds.flat().length;
  }

  introduction(): PostDraft {
    const { characters, rounds } = this.session;
    const length = wasRolled(this.record) ? 'rolled by the dice' : count(rounds.length, 'round');
    return {
      head: [
        md`🎲 **${hasTeams(characters) ? 'An encounter' : 'A free-for-all'} of ${count(characters.length, 'character')}, ${length}**`,
        ...this.session.rulesLines.map((line) => md`-# ${line}`),
      ],
      body: characters.map(
        (character, position) =>
          md`${squareOf(position, characters)} **${character.name}**: ${this.session.describe(position)}`,
      ),
      overflowName: 'party.txt',
    };
  }

  async ending(): Promise<PostDraft> {
    await pTimeout(this.prepare(), { milliseconds: WAIT_FOR_EXTRAS_MS, message: false });
    const { record } = this;
    const {
      verdict: [top, ...why],
      hasWinner,
      survivors,
      deaths,
    } = this.session.ending;
    const picture = this.picture?.value;
    return {
      head: [
        md`${hasWinner ? '🏆' : survivors.length > 0 ? '⚔️' : '💀'} **${top}**`,
        ...why.map((reason) => md`${reason}`),
        BLANK,
      ],
      body: [...survivors.map((line) => md`❤️ ${line}`), ...deaths.map((line) => md`💀 ${line}`)],
      foot: [
        BLANK,
        ...(picture ? [this.legend()] : []),
        ...(wasRolled(record) ? [md`Seed: ${record.seed}`] : []),
      ],
      files: picture
        ? [{ name: 'chart.png', bytes: picture, description: 'Everyone’s hit points by round' }]
        : [],
      overflowName: 'ending.txt',
    };
  }

  private async prepare(): Promise<void> {
    if (this.session.rounds.length === 0) return;
    this.picture ??= new Extra(
      () => this.tools.jobs.chartPicture(sessionChart(this.session)),
      this.tools.logError,
    );
    await this.picture.ready;
  }

  private legend(): MessageLine {
    const { characters } = this.session;
    const named = sessionPaints(this.session).flatMap((place, at) =>
      place < PALETTE.length
        ? [`${paint(place).square} ${shorten(characters[at].name, LEGEND_NAME_LENGTH)}`]
        : [],
    );
    return md`-# In the chart: ${[...named, ...(characters.length > named.length ? [`${OTHERS.square} the rest`] : [])].join('  ')}`;
  }
}
