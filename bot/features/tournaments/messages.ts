import { count } from '../../../core/text/words.js';
import { BLANK, md, mention, type MessageLine, timestamp, verbatim } from '../../format/markdown.js';
import { compose, type Post } from '../../format/post.js';
import { NOBODY } from '../../ids.js';
import { FEWEST_TO_COUNT } from '../../members/server.js';
import { SIGN_UP_BUTTONS } from './buttons.js';
import type { SignUp } from './sign-up.js';

const LISTED = 15;
/** From the benchmark of live knockouts: a match of fair wizards, and a stage's own message. */
const MINUTES = { match: 0.46, stage: 0.12 };
const MOST_MATCHES_SHOWN = 31;

const OUTCOMES = {
  cancelled: 'The sign-up was cancelled.',
  'too few': 'Cancelled: fewer than two had joined when it was to start.',
  lapsed: 'The sign-up has lapsed, after a quiet week.',
  lost: 'The tournament could not go on.',
};

const SETBACKS = {
  late: '⚠️ I could not start it on time, so it waits for **Start**.',
  refused:
    '⚠️ Discord would not let me post here, so it has not begun. Check my permissions, and that I am not timed out. Then press **Start**.',
  failed: '⚠️ I could not play it, so it has not begun. Press **Start** to try again.',
};

function lengthOf(entrants: number): string {
  const minutes =
    MINUTES.match * Math.min(MOST_MATCHES_SHOWN, entrants - 1) + MINUTES.stage * Math.log2(entrants);
  return `about ${count(Math.ceil(minutes), 'minute')}`;
}

/** What a sign-up's message shows that is stored elsewhere. */
export interface SignUpContext {
  now: number;
  /** Until then, it counts only if its host is a moderator. */
  blockedUntil: number;
  /** The names of the wizards of `listedEntrants`, in order. */
  wizards: (string | undefined)[];
  /** What holds it up, once its time has come. */
  waitsFor?: 'lane' | 'quota';
  /** The server's standings are in a newer format, so nothing can count. */
  isTableUnreadable: boolean;
}

export function listedEntrants({ entrants }: SignUp): string[] {
  return entrants.slice(-LISTED);
}

function countsLine(
  { entrants, hostModerates, startsAt }: SignUp,
  { blockedUntil: until, now, isTableUnreadable }: SignUpContext,
): MessageLine {
  if (isTableUnreadable)
    return md`-# It cannot count: a newer version of me stored this server's standings, and I cannot read them.`;
  const ifEnough = entrants.length < FEWEST_TO_COUNT ? ` if ${FEWEST_TO_COUNT} or more play` : '';
  return hostModerates || until <= Math.max(startsAt ?? now, now)
    ? md`-# It will count in the standings${ifEnough}.`
    : md`-# It will not count in the standings unless it starts after ${timestamp(until, 'f')}: one a day does, or any that a moderator hosts.`;
}

function startLine({ startsAt }: SignUp, { now, waitsFor }: SignUpContext): MessageLine {
  if (startsAt === null) return md`It starts when the host presses **Start**.`;
  if (startsAt > now) return md`It starts ${timestamp(startsAt, 'R')}, at ${timestamp(startsAt, 'f')}.`;
  if (waitsFor === 'lane')
    return md`⏳ It is waiting for the tournament that is playing in this channel, and starts when that ends.`;
  return waitsFor
    ? md`⏳ Its host or this server has too many games under way. It starts when one of them ends.`
    : md`It is starting now.`;
}

function titleLine({ name, hostId }: SignUp): MessageLine {
  return hostId === NOBODY ? md`🏆 **${name}**` : md`🏆 **${name}**, hosted by ${mention(hostId)}`;
}

export function openSignUpPost(signUp: SignUp, context: SignUpContext): Post {
  const { id, entrants, setback } = signUp;
  const earlier = entrants.length - LISTED;
  return compose({
    head: [
      titleLine(signUp),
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
      { label: 'Start', id: SIGN_UP_BUTTONS.start.write({ id }) },
      { label: 'Cancel', id: SIGN_UP_BUTTONS.cancel.write({ id }) },
      { label: 'Remove', id: SIGN_UP_BUTTONS.remove.write({ id }) },
    ],
    overflowName: 'sign-up.txt',
  });
}

export function closedSignUpPost(signUp: SignUp): Post {
  const { setup, outcome, counts } = signUp;
  const size = setup?.players.length ?? 0;
  const body =
    outcome && outcome !== 'played'
      ? [verbatim(OUTCOMES[outcome])]
      : [
          md`**${size} joined**, and it has started, below. It takes ${lengthOf(size)}.`,
          ...(counts === null ? [] : [md`-# It ${counts ? 'counts' : 'does not count'} in the standings.`]),
        ];
  return compose({ head: [titleLine(signUp)], body, bare: body, overflowName: 'sign-up.txt' });
}
