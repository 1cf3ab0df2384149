import type { Button } from './buttons.js';
import { md, type MessageLine } from './markdown.js';

export interface PostFile {
  name: string;
  bytes: Uint8Array;
  /** Alt text. */
  description?: string;
}

/** A picture that is drawn, and added to its message, only after the words have been sent. */
export interface LatePicture {
  /** Two pictures with one key look the same. */
  key: string;
  /** The name of its file. */
  name: string;
  draw(): Promise<PostFile>;
}

/** What one message says. */
export interface Post {
  content: string;
  files?: PostFile[];
  picture?: LatePicture;
  /** In an edit, undefined leaves the buttons as they are. */
  buttons?: Button[];
  /** In place of buttons: the id of a menu of the server's members. */
  memberMenu?: string;
  /** The ids of the members whom it pings. */
  pings?: string[];
  rolePings?: string[];
  /** The content without any of the users' words, for when Discord refuses those. */
  bare?: string;
}

/** A message before it is fitted to Discord's limit. Only the body may be cut. */
export interface PostDraft {
  head: MessageLine[];
  body: MessageLine[];
  foot?: MessageLine[];
  files?: PostFile[];
  picture?: LatePicture;
  /** The name of the file that holds it all, if it does not fit. */
  overflowName: string;
  /** A body that does not fit goes on in more messages, in place of a file, which could not show its mentions. */
  isPaged?: boolean;
  /** A summary, shown only when the body is cut. */
  gist?: MessageLine;
  /** Resolves with a fuller draft, if something that was not ready for this one becomes ready. */
  later?: Promise<PostDraft | undefined>;
  buttons?: Button[];
  pings?: string[];
  /** As in a post. */
  bare?: MessageLine[];
}

export const MAX_CONTENT_LENGTH = 2000;
/** What every server allows, whatever its boosts. */
export const MAX_ATTACHMENT_BYTES = 10 * 1024 * 1024;

const lengthOf = (lines: MessageLine[]): number =>
  lines.reduce((length, { markdown }) => length + markdown.length + 1, 0);
const contentOf = (lines: MessageLine[]): string =>
  lines
    .map(({ markdown }) => markdown)
    .join('\n')
    .trim();

function linesWithin(lines: MessageLine[], room: number): MessageLine[] {
  let length = 0;
  const firstOver = lines.findIndex(({ markdown }) => {
    length += markdown.length + 1;
    return length > room;
  });
  return firstOver === -1 ? lines : lines.slice(0, firstOver);
}

export function textFile(name: string, text: string): PostFile {
  return { name, bytes: new TextEncoder().encode(text) };
}

/** One message, whatever the draft's size: what does not fit is summed up, and attached whole. */
export function compose({
  head,
  body,
  foot = [],
  files = [],
  overflowName,
  gist,
  bare,
  buttons,
  pings,
  picture,
}: PostDraft): Post {
  const spare = { bare: bare && contentOf(bare), buttons, pings, ...(picture && { picture }) };
  const whole = [...head, ...body, ...foot];
  if (lengthOf(whole) <= MAX_CONTENT_LENGTH) return { content: contentOf(whole), files, ...spare };

  const end = [md`-# That is too long for one message. All of it is in ${overflowName}.`, ...foot];
  const start = linesWithin([...head, ...(gist ? [gist] : []), ...body], MAX_CONTENT_LENGTH - lengthOf(end));
  const overflow = textFile(overflowName, `${whole.map(({ plain }) => plain).join('\n')}\n`);
  return { content: contentOf([...start, ...end]), files: [...files, overflow], ...spare };
}

/** Kept free on every page, so that a foot that is added later does not move the breaks. */
const ROOM_FOR_THE_FOOT = 450;

/** The messages of a draft. Only the last has its foot and buttons. */
export function pagesOf(draft: PostDraft): Post[] {
  const pages: Post[] = [];
  let { head, body } = draft;
  while (
    draft.isPaged &&
    lengthOf([...head, ...body]) > MAX_CONTENT_LENGTH - ROOM_FOR_THE_FOOT &&
    body.length > 1
  ) {
    const lines = linesWithin(body.slice(0, -1), MAX_CONTENT_LENGTH - lengthOf(head));
    pages.push(compose({ head, body: lines, bare: draft.bare, overflowName: draft.overflowName }));
    head = [];
    body = body.slice(Math.max(1, lines.length));
  }
  return [...pages, compose({ ...draft, head, body })];
}
