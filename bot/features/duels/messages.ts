import { paint } from '../../../core/chart/palette.js';
import { describeStats } from '../../../core/duel/narrate.js';
import { percent } from '../../../core/text/words.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { BLANK, md, mention, type MessageLine, owned, timestamp, verbatim } from '../../format/markdown.js';
import { compose, type Draft, type Post } from '../../format/post.js';
import type { Player } from '../../members/game-setup.js';
import type { HiddenNames } from '../../members/hidden-names.js';
import { spellLines } from '../../members/wizard.js';
import { DUEL_BUTTONS } from './buttons.js';
import { type Challenge, ownersOf, phaseOfChallenge, scoreAfter, sidesOf } from './challenge.js';

const OUTCOMES = {
  declined: 'The challenge was declined.',
  withdrawn: 'The challenge was withdrawn.',
  lapsed: 'The challenge has lapsed. `/duel` makes another.',
  failed: 'The duel could not begin. Try `/duel` again in a while.',
};

function playerLines({ wizard }: Player, side: number, chance: number | undefined): MessageLine[] {
  const odds = chance === undefined ? '' : ` · ${percent(chance, 1)} to win`;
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
  if (isPractice) return md`⚔️ ${who(challenger)} practises against the house.`;
  return md`⚔️ ${who(challenger)} challenges ${who(challenged)} to ${score.some(Boolean) ? 'a rematch' : 'a duel'}!`;
}

export function challengePost(challenge: Challenge, hidden: HiddenNames): Post {
  const { id, odds, score, outcome, lapsesAt } = challenge;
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
    pings: challenge.pings && sides[1]?.owner ? [sides[1].owner] : [],
    body: sides.flatMap((side, at) => (side ? playerLines(side, at, odds?.[at]) : [])),
    foot: [
      BLANK,
      isWaiting
        ? md`-# ${odds ? 'The odds are exact.' : 'Whoever accepts plays with their own wizard, or is given one.'} It lapses ${timestamp(lapsesAt, 'R')}.`
        : md`-# The odds are exact. The duel is below.`,
    ],
    buttons: isWaiting
      ? [
          { label: 'Accept', id: DUEL_BUTTONS.accept.write({ id }), look: 'Primary' },
          { label: 'Decline', id: DUEL_BUTTONS.decline.write({ id }) },
        ]
      : [],
    overflowName: 'challenge.txt',
  });
}

/** A duel ends in a few lines, since its own message has just told how it went. */
export function duelEnding(challenge: Challenge, { competitors, battles: [{ winner }] }: Tournament): Draft {
  const names = competitors.map(({ name }) => name);
  return {
    head: [
      winner === null
        ? md`🤝 **The duel is a draw.**`
        : md`🏆 ${owned(names[winner], ownersOf(challenge)[winner])} wins the duel.`,
    ],
    body: challenge.score.some(Boolean) ? [scoreLine(names, scoreAfter(challenge))] : [],
    foot: [md`-# Make your wizard your own with \`/wizard\`.`],
    buttons: [{ label: 'Rematch', id: DUEL_BUTTONS.rematch.write(challenge), look: 'Primary' }],
    overflowName: 'duel.txt',
  };
}
