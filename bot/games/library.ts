import { LRUCache } from 'lru-cache';
import { openRecord } from '../../core/api/record.js';
import { RECORD_FILE } from '../../core/api/result-files.js';
import { md, type MessageLine, verbatim } from '../format/markdown.js';
import { compose, type Post, type PostFile } from '../format/post.js';
import type { FunctionsClient } from '../functions-client.js';
import { isLoopback } from '../loopback.js';
import type { Game, GameTools } from './game.js';
import { SessionGame } from './session-game.js';
import { TournamentGame } from './tournament-game.js';

const MAX_CACHE_BYTES = 64 * 1024 * 1024;
/** Parsed JSON takes about this many times its text. */
const PARSED_SIZE = 3;

/** Turns results into games, and keeps those used lately. */
export class GameLibrary {
  /** Two who ask for one game at once share a single read. */
  private readonly cache = new LRUCache<string, Game>({
    maxSize: MAX_CACHE_BYTES,
    // Whoever is waiting for a game still gets it, even if it is pushed out meanwhile.
    ignoreFetchAbort: true,
    fetchMethod: async (resultUrl, _, { options }) => {
      const bytes = await this.functions.read(resultUrl, RECORD_FILE);
      const record = openRecord(new TextDecoder().decode(bytes));
      const game =
        record.game === 'battle'
          ? new TournamentGame(record, this.tools)
          : new SessionGame(record, this.tools);
      options.size = PARSED_SIZE * bytes.length + game.cacheBytes;
      return game;
    },
  });

  constructor(
    private readonly functions: FunctionsClient,
    private readonly tools: GameTools,
  ) {}

  open(resultUrl: string): Promise<Game> {
    return this.cache.forceFetch(resultUrl);
  }

  forget(resultUrl: string): void {
    this.cache.delete(resultUrl);
  }

  /** The game's ending, with the link and the result's files. */
  async lastMessage(resultUrl: string, maxFileBytes: number): Promise<Post> {
    const game = await this.open(resultUrl);
    const fetchFile = async (name: string, storedAs?: string): Promise<PostFile> => ({
      name,
      bytes: await this.functions.read(resultUrl, storedAs),
    });
    const isLocal = isLoopback(resultUrl);
    const [draft, ...files] = await Promise.all([
      game.ending(),
      ...game.endingFiles.map((name) => fetchFile(name, name)),
      ...(isLocal ? [fetchFile('replay.html')] : []),
    ]);

    const fits = ({ bytes }: PostFile): boolean => bytes.length <= maxFileBytes && bytes.length > 0;
    const link: MessageLine[] = [
      verbatim(`Results and replay: ${resultUrl}`),
      ...(isLocal
        ? [md`-# That link opens only on the bot's machine. Anywhere else, download replay.html and open it.`]
        : []),
      ...files
        .filter((file) => !fits(file))
        .map(({ name, bytes }) => md`-# ${name} is ${bytes.length > 0 ? 'too large to attach' : 'empty'}.`),
    ];
    return compose({
      ...draft,
      foot: [...(draft.foot ?? []), ...link],
      files: [...files.filter(fits), ...(draft.files ?? [])],
    });
  }
}
