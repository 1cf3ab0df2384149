import { MAX_CONTENT_LENGTH, type Post } from '../messages/post.js';
import { isDenied } from './rest.js';

const REFUSED = { files: [400001, 40005], link: [240000], words: [200000] };
const LINK = /\|*<?https?:\/\/[^\s>|]*\/([^\s/>|]*)>?\|*/g;

const NOTES = {
  files:
    'Discord refused the files of this message, so they are left out. The server may be limiting uploads.',
  link: 'Discord refused the link as harmful, so only its id is shown. Whoever runs this bot can look it up.',
  words:
    "Discord refused this message's words, perhaps a name, so they are left out. A moderator can check AutoMod.",
};

function partRefused(error: unknown): keyof typeof REFUSED | undefined {
  return (['files', 'link', 'words'] as const).find((part) =>
    REFUSED[part].some((code) => isDenied(error, code)),
  );
}

/** The post without that part. Undefined if there is no more of it to take away. */
function without(part: keyof typeof REFUSED, post: Post): Post | undefined {
  const { content, bare = '', files = [] } = post;
  const unlinked = (text: string): string => text.replace(LINK, '`$1`');
  if (part === 'files') return files.length > 0 ? { ...post, files: [] } : undefined;
  // A name can look like a link too, and then it is the words that must go.
  const less =
    part === 'link' && unlinked(content) !== content
      ? unlinked(content)
      : content === bare
        ? unlinked(bare)
        : bare;
  if (less === content) return undefined;
  // Words that a filter refused are not slipped past it in a file.
  return {
    ...post,
    content: less,
    bare: part === 'link' ? unlinked(bare) : bare,
    files: part === 'words' ? [] : files,
  };
}

function withNotes(post: Post, notes: Set<string>): Post {
  if (notes.size === 0) return post;
  const end = [...notes].map((note) => `-# ⚠️ ${note}`);
  const lines = post.content.split('\n');
  // The last lines hold the link, so room is made in the middle.
  while ([...lines, ...end].join('\n').length > MAX_CONTENT_LENGTH)
    lines.splice(Math.floor(lines.length / 2), 1);
  return { ...post, content: [...lines, ...end].join('\n').trim() };
}

/** Sends a post. If Discord refuses its files, its link or its words, sends the rest, and says what was left out. */
export async function sendWhatCanBeSent<T>(whole: Post, send: (post: Post) => Promise<T>): Promise<T> {
  const notes = new Set<string>();
  for (let post = whole; ;) {
    try {
      return await send(withNotes(post, notes));
    } catch (error) {
      const part = partRefused(error);
      const less = part && without(part, post);
      if (!part || !less) throw error;
      notes.add(NOTES[part === 'link' && post.content.search(LINK) === -1 ? 'words' : part]);
      post = less;
    }
  }
}
