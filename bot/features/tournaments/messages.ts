import { count } from '../../../core/text/words.js';
import {
  BLANK,
  md,
  mention,
  type MessageLine,
  roleMention,
  timestamp,
  verbatim,
} from '../../format/markdown.js';
import { compose, type Post } from '../../format/post.js';
import { NOBODY } from '../../ids.js';
import { FEWEST_TO_COUNT } from '../../members/server.js';
import { SIGN_UP_BUTTONS } from './buttons.js';
import { usualMinutes } from './length.js';
import { isOfficial, type SignUp } from './sign-up.js';

const LISTED = 15;
/** A mention takes up to 24 of a message's 2,000 characters. */
const MENTIONS_IN_A_MESSAGE = 70;

const OUTCOMES = {
  cancelled: 'The sign-up was cancelled.',
  'too few': 'Cancelled: fewer than two had joined when it was to start.',
  lapsed: 'The sign-up has lapsed, since nothing happened in it for a long time.',
  missed: 'It could not start on time, so this week is skipped.',
  lost: 'The tournament could not go on.',
};

const WAITING = {
  lane: '⏳ It is waiting for the tournament that is playing in this channel, and starts when that ends.',
  schedule: "⏳ It would run into this channel's weekly tournament, so it starts when that ends.",
  quota: '⏳ Its host or this server has too many games under way. It starts when one of them ends.',
};
export type Obstacle = keyof typeof WAITING;

const SETBACKS = {
  late: '⚠️ I could not start it on time, so it waits for **Start**, under **Manage**.',
  refused:
    '⚠️ Discord would not let me post here, so it has not begun. Check my permissions, and that I am not timed out. Then press **Start**, under **Manage**.',
  failed: '⚠️ I could not play it, so it has not begun. To try again, press **Start**, under **Manage**.',
};

const SCHEDULE_STOPPED =
  'Too few have come for three weeks in a row, so this weekly tournament has stopped. To restart it, a manager types `/schedule` and presses **Restart**.';

const lengthOf = (entrants: number): string => `about ${count(usualMinutes(entrants), 'minute')}`;

/** What a sign-up's message shows that is stored elsewhere. */
export interface SignUpContext {
  now: number;
  /** Until then, only an official tournament counts. Infinity where no other ever does. */
  blockedUntil: number;
  /** The names of the wizards of `listedEntrants`, in order. */
  wizards: (string | undefined)[];
  /** What holds it up, once its time has come. */
  waitsFor?: Obstacle;
  /** The server's standings are in a newer format, so nothing can count. */
  isTableUnreadable: boolean;
}

export function listedEntrants({ entrants }: SignUp): string[] {
  return entrants.slice(-LISTED);
}

function countsLine(
  signUp: SignUp,
  { blockedUntil: until, now, isTableUnreadable }: SignUpContext,
): MessageLine {
  const { entrants, startsAt } = signUp;
  if (isTableUnreadable)
    return md`-# It cannot count: a newer version of me stored this server's standings, and I cannot read them.`;
  const ifEnough = entrants.length < FEWEST_TO_COUNT ? ` if ${FEWEST_TO_COUNT} or more play` : '';
  if (isOfficial(signUp) || until <= Math.max(startsAt ?? now, now))
    return md`-# It will count in the standings${ifEnough}.`;
  return until === Infinity
    ? md`-# It will not count in the standings. In this server, only scheduled tournaments and moderators' count.`
    : md`-# It will not count in the standings unless it starts after ${timestamp(until, 'f')}. Only one member's tournament counts in any 24 hours.`;
}

export function startLine(
  { startsAt }: SignUp,
  { now, waitsFor }: Pick<SignUpContext, 'now' | 'waitsFor'>,
): MessageLine {
  if (startsAt === null) return md`It starts when the host presses **Start**, under **Manage**.`;
  if (startsAt > now) return md`It starts ${timestamp(startsAt, 'R')}, on ${timestamp(startsAt, 'F')}.`;
  return verbatim(waitsFor ? WAITING[waitsFor] : 'It is starting now.');
}

function titleLine({ name, hostId }: SignUp): MessageLine {
  return hostId === NOBODY ? md`🏆 **${name}**` : md`🏆 **${name}**, hosted by ${mention(hostId)}`;
}

export function openSignUpPost(signUp: SignUp, context: SignUpContext): Post {
  const { id, entrants, setback } = signUp;
  const earlier = entrants.length - LISTED;
  const role = signUp.week?.pingRole;
  const post = compose({
    head: [
      role ? md`${titleLine(signUp)} ${roleMention(role)}` : titleLine(signUp),
      md`Tap **Join** to play. You need nothing else: I have a wizard for you.`,
      startLine(signUp, context),
      ...(setback ? [verbatim(SETBACKS[setback])] : []),
      BLANK,
      md`**${entrants.length} joined**${entrants.length >= 2 ? ` · a knockout of ${lengthOf(entrants.length)}` : ''}`,
    ],
    body: [
      ...(earlier > 0 ? [md`-# ${earlier} earlier, and then:`] : []),
      ...listedEntrants(signUp).map(
        (entrant, at) => md`${mention(entrant)}${context.wizards[at] ? ` · ${context.wizards[at]}` : ''}`,
      ),
    ],
    foot: [BLANK, countsLine(signUp, context)],
    bare: [md`🏆 **A tournament**`, md`**${entrants.length} joined.** Tap **Join** to play.`],
    buttons: [
      { label: 'Join', id: SIGN_UP_BUTTONS.join.write({ id }), look: 'Primary' },
      { label: 'Leave', id: SIGN_UP_BUTTONS.leave.write({ id }) },
      { label: 'Manage', id: SIGN_UP_BUTTONS.manage.write({ id, page: 0 }) },
    ],
    overflowName: 'sign-up.txt',
  });
  return { ...post, rolePings: role ? [role] : [] };
}

export function closedSignUpPost(signUp: SignUp): Post {
  const { setup, outcome, counts } = signUp;
  const size = setup?.players.length ?? 0;
  const body =
    outcome && outcome !== 'played'
      ? [
          verbatim(OUTCOMES[outcome]),
          ...(signUp.week?.schedule === 'stopped' ? [verbatim(SCHEDULE_STOPPED)] : []),
        ]
      : [
          md`**${size} joined**, and it has started, below. It takes ${lengthOf(size)}.`,
          ...(counts === null ? [] : [md`-# It ${counts ? 'counts' : 'does not count'} in the standings.`]),
        ];
  return compose({ head: [titleLine(signUp)], body, bare: body, overflowName: 'sign-up.txt' });
}

/** Pings the entrants of a cancelled sign-up. An edit would notify nobody. */
export function cancellationPosts({ name, entrants, outcome }: SignUp): Post[] {
  const why = outcome === 'too few' ? ', since nobody else joined' : '';
  return Array.from({ length: Math.ceil(entrants.length / MENTIONS_IN_A_MESSAGE) }, (_, part) => {
    const pings = entrants.slice(part * MENTIONS_IN_A_MESSAGE, (part + 1) * MENTIONS_IN_A_MESSAGE);
    const mentions = pings.map((id) => mention(id).markdown).join(' ');
    const said = (what: MessageLine): string => `${md`🚫 ${what} is cancelled${why}.`.markdown}\n${mentions}`;
    return { content: said(md`**${name}**`), bare: said(md`The tournament`), pings };
  });
}
