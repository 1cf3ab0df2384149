import type { SessionReplay } from '../../../core/api/record.js';
import { paint, PALETTE } from '../../../core/chart/palette.js';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import type { Stop } from '../../../core/party/melee.js';
import { narrateSessionEnding, NO_ATTACKS, SESSION_RULES_CHANGED } from '../../../core/party/narrate.js';
import { type Character, isAlive } from '../../../core/party/party.js';
import { type AttackEvent, hitPointsAfter } from '../../../core/party/session.js';
import { groupsOf, hasTeams } from '../../../core/sheet/teams.js';
import { count, shorten, withCommas } from '../../../core/text/words.js';
import { bar, BLANK, md, type MessageLine } from '../../format/markdown.js';
import type { Draft } from '../../format/post.js';
import { roundsInStep, SHORT_NAME_LENGTH } from '../live-steps.js';

const ICONS: Record<AttackEvent['result'], string> = {
  landed: '💥',
  'too low': '🛡️',
  'not the signature move': '💨',
};

/** More than this many lines would not fit a phone's screen. */
const MAX_LIVE_LINES = 10;

/** In a larger party the chart's colours go to those who last longest, so showing them early would give the ending away. */
export function squareOf(position: number, characters: Character[]): string {
  return characters.length > PALETTE.length ? '▫️' : paint(position).square;
}

function gistOf(events: AttackEvent[], hp: number[]): MessageLine {
  const landed = events.filter(({ result }) => result === 'landed').length;
  const deaths = count(events.filter(({ kills }) => kills).length, 'death');
  return md`${count(events.length, 'attack')}, ${landed} landed, ${deaths}. ${count(hp.filter(isAlive).length, 'character')} still standing.`;
}

function hitPointLine(
  characters: Character[],
  hp: number[],
  at: number,
  nameLength = MAX_TEXT_LENGTH,
): MessageLine {
  const { name, hp: full } = characters[at];
  return md`${isAlive(hp[at]) ? squareOf(at, characters) : '💀'} ${bar(hp[at], full)} ${shorten(name, nameLength)} ${hp[at]}/${full}`;
}

/** Who, whom, the roll against the armor class, and the damage. The introduction has named each one's move. */
function attackLine(
  { attacker, target, move, roll, result, damage, kills, oddity }: AttackEvent,
  characters: Character[],
): MessageLine {
  const against = `${roll} vs AC ${characters[target].armorClass}`;
  const what = {
    landed: `${against}, ${damage} damage`,
    'too low': against,
    'not the signature move': `${move} does nothing`,
  }[result];
  return md`${ICONS[result]} ${characters[attacker].name} → ${characters[target].name}: ${what}${oddity ? ` (${oddity})` : ''}${kills ? md` 💀 **dies**` : ''}`;
}

/** The lines of the characters, under their teams. A team with no line is left out. */
function byTeam(
  characters: Character[],
  hp: number[],
  linesOf: (position: number) => MessageLine[],
): MessageLine[] {
  return groupsOf(characters).flatMap(({ name, members }) => {
    const lines = members.flatMap(linesOf);
    const standing = members.filter((position) => isAlive(hp[position])).length;
    return name === undefined || lines.length === 0
      ? lines
      : [md`**${shorten(name, SHORT_NAME_LENGTH)}**, ${standing} alive`, ...lines];
  });
}

function noRounds({ rulesChanged }: SessionReplay): Draft {
  return {
    head: [md`${rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS}`],
    body: [],
    overflowName: 'round.txt',
  };
}

export function sessionRoundDraft(session: SessionReplay, index: number): Draft {
  const { characters, rounds } = session;
  const events = rounds.at(index);
  if (!events) return noRounds(session);
  const attacks = events.map((event) => attackLine(event, characters));
  const hp = hitPointsAfter(session, index + 1);
  const head = [md`**Round ${index + 1}**`];
  return {
    head,
    bare: head,
    gist: gistOf(events, hp),
    body: [...attacks, BLANK, ...byTeam(characters, hp, (at) => [hitPointLine(characters, hp, at)])],
    overflowName: 'round.txt',
  };
}

/** Those with the most hit points, and as many of each team, so that the teams keep their places from step to step. */
function mostNotable(characters: Character[], hp: number[]): number[] {
  if (characters.length <= MAX_LIVE_LINES) return [...characters.keys()];
  const groups = groupsOf(characters).slice(0, MAX_LIVE_LINES);
  return groups.flatMap(({ members }) =>
    members.toSorted((x, y) => hp[y] - hp[x]).slice(0, Math.floor(MAX_LIVE_LINES / groups.length)),
  );
}

/** The same number of lines at every step: everyone, or in a large party those with the most hit points. */
export function sessionLiveDraft(session: SessionReplay, step: number): Draft {
  const { characters, rounds } = session;
  if (rounds.length === 0) return noRounds(session);
  const { shown, number, heading } = roundsInStep(rounds, step);
  const events = shown.flat();
  const hp = hitPointsAfter(session, number);
  const listed = mostNotable(characters, hp);
  const before = hitPointsAfter(session, number - shown.length);
  const line = (at: number): MessageLine =>
    md`${hitPointLine(characters, hp, at, SHORT_NAME_LENGTH)}${hp[at] < before[at] ? ` 💥 −${before[at] - hp[at]}` : ''}`;
  const lines = byTeam(characters, hp, (at) => (listed.includes(at) ? [line(at)] : []));
  const head = [md`**${heading}**`];
  const rest = characters.length - listed.length;
  return {
    head,
    bare: head,
    body: [...lines, ...(rest > 0 ? [md`-# And ${withCommas(rest)} more.`] : []), BLANK, gistOf(events, hp)],
    overflowName: 'round.txt',
  };
}

export function sessionClosingDraft(session: SessionReplay, stop: Stop | null): Draft {
  if (session.rounds.length === 0) return noRounds(session);
  const kind = hasTeams(session.characters) ? 'encounter' : 'free-for-all';
  const head = [md`-# The ${kind} · Round ${session.rounds.length}`];
  return {
    head,
    bare: head,
    body: [md`🎲 ${narrateSessionEnding(session, stop).verdict[0]}`],
    overflowName: 'round.txt',
  };
}
