import type { Offloadable } from '../../../core/api/answers.js';
import { paint } from '../../../core/chart/palette.js';
import { describeStats } from '../../../core/duel/narrate.js';
import { percent } from '../../../core/text/words.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { BLANK, md, mention, type MessageLine, timestamp, verbatim } from '../../format/markdown.js';
import { compose, type Draft, type Post } from '../../format/post.js';
import type { BotJobs } from '../../games/jobs.js';
import { portraitOf } from '../../games/portraits.js';
import type { Player } from '../../members/game-setup.js';
import type { HiddenNames } from '../../members/hidden-names.js';
import { spellLines, wizardsHash } from '../../members/wizard.js';
import { DUEL_BUTTONS } from './buttons.js';
import { type Challenge, hashOfSides, phaseOfChallenge, scoreAfter, sidesOf } from './challenge.js';

const OUTCOMES = {
  declined: 'The challenge was declined.',
  withdrawn: 'The challenge was withdrawn.',
  lapsed: 'The challenge has lapsed. `/duel` makes another.',
  failed: 'The duel could not begin. Try `/duel` again in a while.',
};

function playerLines(
  { wizard }: Player,
  side: number,
  chance: number | undefined,
  earlier?: string,
): MessageLine[] {
  const odds = chance === undefined ? '' : ` · ${percent(chance, 1)} to win`;
  if (earlier === wizardsHash([wizard]))
    return [md`${paint(side).square} **${wizard.name}**, unchanged${odds}`];
  return [
    BLANK,
    md`${paint(side).square} **${wizard.name}**${odds}`,
    md`${describeStats(wizard)}`,
    ...spellLines(wizard),
  ];
}

/** "Zed leads 2–1". */
function scoreLine(names: string[], score: number[]): MessageLine {
  const [high, low] = [Math.max(...score), Math.min(...score)];
  return high === low
    ? md`Level at ${high}–${low}.`
    : md`${names[score.indexOf(high)]} leads ${high}–${low}.`;
}

function headline(challenge: Challenge): MessageLine {
  const { isPractice, score } = challenge;
  const [challenger, challenged] = sidesOf(challenge);
  const who = (side: Player | null): MessageLine =>
    side?.owner ? mention(side.owner) : md`${side ? 'a former member' : 'anyone'}`;
  if (isPractice)
    return md`⚔️ ${who(challenger)} practises against one of my own wizards. This is not recorded.`;
  return md`⚔️ ${who(challenger)} challenges ${who(challenged)} to ${challenge.earlier || score.some(Boolean) ? 'a rematch' : 'a duel'}!`;
}

export function challengePost(challenge: Challenge, hidden: HiddenNames, jobs: Offloadable<BotJobs>): Post {
  const { id, odds, score, outcome, lapsesAt, earlier } = challenge;
  const sides = sidesOf(challenge).map(
    (side) => side && { ...side, wizard: hidden.wizardOf(side.owner, side.wizard) },
  );
  if (outcome && outcome !== 'fought')
    return compose({
      head: [headline(challenge), verbatim(OUTCOMES[outcome])],
      body: [],
      overflowName: 'challenge.txt',
    });

  const isWaiting = phaseOfChallenge(challenge) === 'open' && !challenge.isPractice;
  const names = sides.map((side) => side?.wizard.name ?? '');
  return compose({
    head: [headline(challenge), ...(score.some(Boolean) ? [scoreLine(names, score)] : [])],
    bare: [headline(challenge)],
    picture: portraitOf(
      sides.flatMap((side) => side?.wizard ?? []),
      jobs,
    ),
    pings: challenge.pings && sides[1]?.owner ? [sides[1].owner] : [],
    body: sides.flatMap((side, at) => (side ? playerLines(side, at, odds?.[at], earlier?.[at]) : [])),
    foot: [
      BLANK,
      isWaiting
        ? md`-# ${odds ? 'The odds are exact.' : 'Whoever accepts plays with their own wizard, or is given one.'} It lapses ${timestamp(lapsesAt, 'R')}.`
        : md`-# The odds are exact. The duel is below.`,
    ],
    buttons: isWaiting
      ? [
          {
            label: 'Accept',
            id: DUEL_BUTTONS.accept.write({ id, shown: hashOfSides(challenge.sides) }),
            look: 'Primary',
          },
          { label: 'Decline', id: DUEL_BUTTONS.decline.write({ id }) },
        ]
      : [],
    overflowName: 'challenge.txt',
  });
}

/** It names no winner, since the duel's own message has just done so. */
export function duelEnding(challenge: Challenge, { competitors }: Tournament): Draft {
  const names = competitors.map(({ name }) => name);
  return {
    head: [],
    body: challenge.score.some(Boolean) ? [scoreLine(names, scoreAfter(challenge))] : [],
    foot: challenge.needsHint ? [md`-# Make your wizard your own with \`/wizard\`.`] : [],
    buttons: [{ label: 'Rematch', id: DUEL_BUTTONS.rematch.write(challenge), look: 'Primary' }],
    overflowName: 'duel.txt',
  };
}
