import { count } from '../../../core/text/words.js';
import { NOBODY } from '../../ids.js';
import {
  BLANK,
  md,
  mention,
  type MessageLine,
  roleMention,
  timestamp,
  verbatim,
} from '../../messages/markdown.js';
import { compose, type Post } from '../../messages/post.js';
import { SIGN_UP_BUTTONS } from './buttons.js';
import { type CountingContext, countsLine } from './counts-line.js';
import { formatFor } from './format.js';
import { usualMinutes } from './length.js';
import type { SignUp } from './sign-up.js';

const LISTED = 15;

const OUTCOMES = {
  cancelled: 'The sign-up was cancelled.',
  'too few': 'Cancelled: fewer than two had joined when it was to start.',
  lapsed: 'The sign-up has lapsed, since nothing happened in it for a long time.',
  missed: 'It could not start on time, so this week is skipped.',
  lost: 'The tournament could not go on.',
};

const WAITING = {
  slot: '⏳ It is waiting for the tournament that is playing in this channel, and starts when that ends.',
  schedule: "⏳ It would run into this channel's weekly tournament, so it starts when that ends.",
  quota:
    '⏳ Its host or this server has too many games under way. It starts if one of them ends within 30 minutes.',
};
export type Obstacle = keyof typeof WAITING;

const SETBACKS = {
  late: '⚠️ I could not start it on time, so it waits for **Start**.',
  refused:
    '⚠️ Discord would not let me post here, so it has not begun. Check my permissions, and that I am not timed out. Then press **Start**.',
  failed: '⚠️ I could not play it, so it has not begun. To try again, press **Start**.',
};

const SCHEDULE_STOPPED =
  'Too few have come for three weeks in a row, so this weekly tournament has stopped. To restart it, a manager types `/schedule` and presses **Restart**.';

const lengthOf = (entrants: number, { chosenFormat }: SignUp): string =>
  `about ${count(usualMinutes(entrants, chosenFormat), 'minute')}`;

/** What a sign-up's message shows that is stored elsewhere. */
export interface SignUpContext extends CountingContext {
  /** The names of the wizards of `listedEntrants`, in order. */
  wizards: (string | undefined)[];
  /** What holds it up, once its time has come. */
  waitsFor?: Obstacle;
}

export function listedEntrants({ entrants }: SignUp): string[] {
  return entrants.slice(-LISTED);
}

export function startLine(
  { startsAt, hostId }: SignUp,
  { now, waitsFor }: Pick<SignUpContext, 'now' | 'waitsFor'>,
): MessageLine {
  if (startsAt === null)
    return md`It starts when ${hostId === NOBODY ? 'a moderator' : 'the host'} presses **Start**.`;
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
      md`**${entrants.length} joined**${entrants.length >= 2 ? ` · a ${formatFor(signUp.chosenFormat, entrants.length)} of ${lengthOf(entrants.length, signUp)}` : ''}`,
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
          ...(signUp.week?.scheduleState === 'stopped' ? [verbatim(SCHEDULE_STOPPED)] : []),
        ]
      : [
          md`**${size} joined**, and it has started, below. It takes ${lengthOf(size, signUp)}.`,
          ...(counts === null ? [] : [md`-# It ${counts ? 'counts' : 'does not count'} in the standings.`]),
        ];
  return compose({ head: [titleLine(signUp)], body, bare: body, overflowName: 'sign-up.txt' });
}
