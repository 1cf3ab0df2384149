import { paint, PALETTE } from '../../../core/chart/palette.js';
import {
  hitPointsAfter,
  NO_ATTACKS,
  type Participant,
  type PartyReplay,
  SESSION_RULES_CHANGED,
} from '../../../core/dnd/replay.js';
import { groupsOf, hasTeams } from '../../../core/dnd/sheet/teams.js';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import { shorten, withCommas } from '../../../core/text/words.js';
import { bar, BLANK, md, type MessageLine } from '../../messages/markdown.js';
import type { PostDraft } from '../../messages/post.js';
import { roundsInSteps, SHORT_NAME_LENGTH, type StepRange } from '../live-steps.js';
import { actionLine, gistOf } from './action-lines.js';

/** More than this many lines would not fit a phone's screen. */
const MAX_LIVE_LINES = 10;

/** In a larger party the chart's colours go to those who last longest, so showing them early would give the ending away. */
export function squareOf(position: number, characters: Participant[]): string {
  return characters.length > PALETTE.length ? '▫️' : paint(position).square;
}

function hitPointLine(
  { characters, isStanding }: PartyReplay,
  hp: number[],
  at: number,
  nameLength = MAX_TEXT_LENGTH,
): MessageLine {
  const { name, hp: full } = characters[at];
  return md`${isStanding(hp[at]) ? squareOf(at, characters) : '💀'} ${bar(hp[at], full)} ${shorten(name, nameLength)} ${hp[at]}/${full}`;
}

/** The lines of the characters, under their teams. A team with no line is left out. */
function byTeam(
  { characters, isStanding, words }: PartyReplay,
  hp: number[],
  linesOf: (position: number) => MessageLine[],
): MessageLine[] {
  return groupsOf(characters).flatMap(({ name, members }) => {
    const lines = members.flatMap(linesOf);
    const standing = members.filter((position) => isStanding(hp[position])).length;
    return name === undefined || lines.length === 0
      ? lines
      : [md`**${shorten(name, SHORT_NAME_LENGTH)}**, ${standing} ${words.standing}`, ...lines];
  });
}

function noRounds({ rulesChanged }: PartyReplay): PostDraft {
  return {
    head: [md`${rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS}`],
    body: [],
    overflowName: 'round.txt',
  };
}

export function sessionRoundDraft(session: PartyReplay, index: number): PostDraft {
  const events = session.rounds.at(index);
  if (!events) return noRounds(session);
  const attacks = events.map((event) => actionLine(event, session));
  const hp = hitPointsAfter(session, index + 1);
  const head = [md`**Round ${index + 1}**`];
  return {
    head,
    bare: head,
    gist: gistOf(events, hp, session),
    body: [...attacks, BLANK, ...byTeam(session, hp, (at) => [hitPointLine(session, hp, at)])],
    overflowName: 'round.txt',
  };
}

/** Those with the most hit points, and as many of each team, so that the teams keep their places from step to step. */
function mostNotable(characters: Participant[], hp: number[]): number[] {
  if (characters.length <= MAX_LIVE_LINES) return [...characters.keys()];
  const groups = groupsOf(characters).slice(0, MAX_LIVE_LINES);
  return groups.flatMap(({ members }) =>
    members.toSorted((x, y) => hp[y] - hp[x]).slice(0, Math.floor(MAX_LIVE_LINES / groups.length)),
  );
}

/** The same number of lines at every step: everyone, or in a large party those with the most hit points. */
export function sessionLiveDraft(session: PartyReplay, steps: StepRange): PostDraft {
  const { characters, rounds } = session;
  if (rounds.length === 0) return noRounds(session);
  const { shown, number, heading } = roundsInSteps(rounds, steps);
  const events = shown.flat();
  const hp = hitPointsAfter(session, number);
  const listed = mostNotable(characters, hp);
  const before = hitPointsAfter(session, number - shown.length);
  const line = (at: number): MessageLine =>
    md`${hitPointLine(session, hp, at, SHORT_NAME_LENGTH)}${hp[at] < before[at] ? ` 💥 −${before[at] - hp[at]}` : hp[at] > before[at] ? ` 💚 +${hp[at] - before[at]}` : ''}`;
  const lines = byTeam(session, hp, (at) => (listed.includes(at) ? [line(at)] : []));
  const head = [md`**${heading}**`];
  const rest = characters.length - listed.length;
  return {
    head,
    bare: head,
    body: [
      ...lines,
      ...(rest > 0 ? [md`-# And ${withCommas(rest)} more.`] : []),
      BLANK,
      gistOf(events, hp, session),
    ],
    overflowName: 'round.txt',
  };
}

export function sessionClosingDraft(session: PartyReplay): PostDraft {
  if (session.rounds.length === 0) return noRounds(session);
  const kind = hasTeams(session.characters) ? 'encounter' : 'free-for-all';
  const head = [md`-# The ${kind} · Round ${session.rounds.length}`];
  return {
    head,
    bare: head,
    body: [md`🎲 ${session.ending.verdict[0]}`],
    overflowName: 'round.txt',
  };
}
