// What a sign-up's entrants are pinged about. An edit of the sign-up would notify nobody.
import { md, mention, type MessageLine, timestamp } from '../../messages/markdown.js';
import type { Post } from '../../messages/post.js';
import type { SignUp } from './sign-up.js';
import { lapsesAt } from './timing.js';

/** A mention takes up to 24 of a message's 2,000 characters. */
const MENTIONS_IN_A_MESSAGE = 60;

function endLine({ outcome }: SignUp, title: MessageLine): MessageLine {
  if (outcome === 'missed') return md`🚫 ${title} could not start on time, so this week is skipped. Sorry.`;
  return md`🚫 ${title} is cancelled${outcome === 'too few' ? ', since nobody else joined' : ''}.`;
}

function delayLine(signUp: SignUp, title: MessageLine): MessageLine {
  const who = signUp.week ? 'A moderator' : 'Its host';
  return md`⚠️ ${title} could not start on time. Sorry. ${who} can still press **Start** on its sign-up, until ${timestamp(lapsesAt(signUp), 'f')}.`;
}

function moveLine({ startsAt }: SignUp, title: MessageLine): MessageLine {
  return startsAt === null
    ? md`🕒 ${title} no longer has a set time. It will be started by hand.`
    : md`🕒 ${title} now starts ${timestamp(startsAt, 'R')}, on ${timestamp(startsAt, 'F')}.`;
}

const LINES = { end: endLine, delay: delayLine, move: moveLine };

export function noticePosts(signUp: SignUp): Post[] {
  const { name, entrants, notice } = signUp;
  if (!notice) return [];
  const parts = Math.max(1, Math.ceil(entrants.length / MENTIONS_IN_A_MESSAGE));
  return Array.from({ length: parts }, (_, part) => {
    const pings = entrants.slice(part * MENTIONS_IN_A_MESSAGE, (part + 1) * MENTIONS_IN_A_MESSAGE);
    const mentions = pings.map((id) => mention(id).markdown).join(' ');
    const said = (title: MessageLine): string =>
      `${LINES[notice.of](signUp, title).markdown}\n${mentions}`.trimEnd();
    return { content: said(md`**${name}**`), bare: said(md`The tournament`), pings };
  });
}
