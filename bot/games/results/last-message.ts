import { md, type MessageLine, verbatim } from '../../messages/markdown.js';
import { compose, type Post, type PostFile } from '../../messages/post.js';
import { isLoopback } from '../../loopback.js';
import type { Game, Presentation } from '../game.js';
import type { FunctionsClient, ResultRef } from './functions-client.js';

const OVER = md`🏁 **The game is over.**`;

export const linkLine = (link: string): MessageLine => verbatim(`Results and replay: ${link}`);

/** Catching up knows an ending by its link, or else by this line. */
export function noLinkLine(playbackId: string): MessageLine {
  return md`-# There is no link, since the stored result has a name that a moderator has hidden. Game ${playbackId}`;
}

/** The game's ending, with the link and the result's files. */
export async function lastMessage(
  game: Game,
  result: ResultRef & { id: string; maxFileBytes: number },
  presentation: Presentation,
  functions: FunctionsClient,
): Promise<Post> {
  if (presentation.renamed) {
    const draft = await game.ending(presentation);
    return compose({
      ...draft,
      foot: [...(draft.foot ?? []), noLinkLine(result.id)],
      bare: [OVER, noLinkLine(result.id)],
    });
  }
  const link = await functions.linkTo(result);
  const fetchFile = async (name: string, storedAs?: string): Promise<PostFile> => ({
    name,
    bytes: await functions.read(result, storedAs),
  });
  const isLocal = isLoopback(link);
  const [draft, ...files] = await Promise.all([
    game.ending(presentation),
    ...(presentation.ending ? [] : game.endingFiles).map((name) => fetchFile(name, name)),
    ...(isLocal ? [fetchFile('replay.html')] : []),
  ]);

  const fits = ({ bytes }: PostFile): boolean => bytes.length <= result.maxFileBytes && bytes.length > 0;
  const foot = [
    ...(draft.foot ?? []),
    linkLine(link),
    ...(isLocal
      ? [md`-# That link opens only on the bot's machine. Anywhere else, download replay.html and open it.`]
      : []),
    ...files
      .filter((file) => !fits(file))
      .map(({ name, bytes }) => md`-# ${name} is ${bytes.length > 0 ? 'too large to attach' : 'empty'}.`),
  ];
  return compose({
    ...draft,
    foot,
    files: [...files.filter(fits), ...(draft.files ?? [])],
    bare: [OVER, linkLine(link)],
  });
}

/** For a game that is finished though its results cannot be read. `why` is in markdown. */
export function lastMessageWithoutResults(link: MessageLine, why: string): Post {
  return {
    content: [OVER.markdown, `I cannot show how it ended. ${why}`, link.markdown].join('\n'),
  };
}
