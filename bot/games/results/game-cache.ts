import { LRUCache } from 'lru-cache';
import { RECORD_FILE } from '../../../core/api/file-names.js';
import { openRecord } from '../../../core/api/record.js';
import { Turns } from '../../async/turns.js';
import type { Game, GameTools, JobsFor, Presentation } from '../game.js';
import { SessionGame } from '../session/session-game.js';
import { TournamentGame } from '../tournament/tournament-game.js';
import type { FunctionsClient, ResultRef } from './functions-client.js';

export type GameSource = ResultRef & Pick<Presentation, 'renamed'>;

interface OpenGame {
  game: Game;
  bytes: number;
  /** Gives up its extras that are still waiting, which would otherwise keep it in memory. */
  life: AbortController;
}

/** More than Discord's limit on requests lets one bot play at once. */
const MAX_GAMES = 1500;
/** Each game is charged only for what it holds beyond an ordinary game's size. This limits the sum of those charges. */
const MAX_EXCESS_BYTES = 64 * 1024 * 1024;
const ORDINARY_GAME_BYTES = 200_000;
/** Parsed JSON takes about this many times its text. */
const PARSED_SIZE = 3;
const LARGE_GAME_BYTES = 2e6;

/** Turns results into games, and keeps those used lately. */
export class GameCache {
  private readonly reads = new Turns({ slots: 4 });
  private readonly largeUses = new Turns({ slots: 2 });
  /** Two who ask for one game at once share a single read. */
  private readonly cache = new LRUCache<string, OpenGame, GameSource>({
    max: MAX_GAMES,
    maxSize: MAX_EXCESS_BYTES,
    sizeCalculation: ({ bytes }) => Math.min(MAX_EXCESS_BYTES, Math.max(1, bytes - ORDINARY_GAME_BYTES)),
    // Whoever is waiting for a game still gets it, even if it is pushed out meanwhile.
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: source }) =>
      this.reads.take({ userId: source.turnId }, () => this.read(source)),
    dispose: ({ life }) => life.abort(),
  });

  constructor(
    private readonly functions: FunctionsClient,
    private readonly jobsFor: JobsFor,
    private readonly logError: GameTools['logError'],
  ) {}

  /** Runs a task on a game. A large game, and its messages, are held by only a few tasks at once. */
  async use<T>(source: GameSource, task: (game: Game) => Promise<T>): Promise<T> {
    const key = source.resultUrl + (source.renamed?.map(([position]) => ` ${position}`).join('') ?? '');
    const open = (): Promise<OpenGame> => this.cache.forceFetch(key, { context: source });
    const run = async (): Promise<T> => task((await open()).game);
    const isLarge = await open().then(({ bytes }) => bytes > LARGE_GAME_BYTES);
    return isLarge ? this.largeUses.take({ userId: source.turnId }, run) : run();
  }

  forget(resultUrl: string): void {
    for (const key of Array.from(this.cache.keys())) if (key.startsWith(resultUrl)) this.cache.delete(key);
  }

  private async read(source: GameSource): Promise<OpenGame> {
    const json = await this.functions.read(source, RECORD_FILE);
    const record = openRecord(new TextDecoder().decode(json));
    if (record.game === 'battle')
      for (const [position, competitor] of source.renamed ?? []) record.competitors[position] = competitor;
    const life = new AbortController();
    const tools = this.toolsFor(source.turnId, life.signal);
    const game =
      record.game === 'battle' ? new TournamentGame(record, tools) : new SessionGame(record, tools);
    return { game, life, bytes: PARSED_SIZE * json.length + game.cacheBytes };
  }

  private toolsFor(turnId: string, signal: AbortSignal): GameTools {
    return {
      jobs: this.jobsFor(turnId, signal),
      until: (sooner) => this.toolsFor(turnId, AbortSignal.any([signal, sooner])),
      logError: (error) => signal.aborted || this.logError(error),
    };
  }
}
