import type { Offloadable } from '../../../core/api/answers.js';
import { paint } from '../../../core/chart/palette.js';
import { percent } from '../../../core/text/words.js';
import { SIDES } from '../../../core/wizards/duel/competitor.js';
import { beatenBy, CIRCLE, stanceOf, WHAT_BEATS_WHAT } from '../../../core/wizards/roster/stances.js';
import type { BotJobs } from '../../games/jobs.js';
import { portraitOf } from '../../games/portraits.js';
import type { Player } from '../../members/game-setup.js';
import type { HiddenNames } from '../../members/hidden-names.js';
import { spellLines, statsLine, wizardsHash } from '../../members/wizard.js';
import type { Button } from '../../messages/buttons.js';
import { BLANK, md, mention, type MessageLine, timestamp, verbatim } from '../../messages/markdown.js';
import { compose, type Post } from '../../messages/post.js';
import { DUEL_BUTTONS } from './buttons.js';
import {
  type Challenge,
  hashOfSides,
  ownersOf,
  phaseOfChallenge,
  sidesOf,
  stancesOf,
  wizardsOn,
} from './challenge.js';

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
  const stance = stanceOf(wizard);
  if (earlier === wizardsHash([wizard]))
    return [md`${paint(side).square} **${wizard.name}**${stance ? ` (${stance})` : ''}, as before${odds}`];
  return [
    BLANK,
    md`${paint(side).square} **${wizard.name}**${odds}`,
    statsLine(wizard),
    ...spellLines(wizard),
  ];
}

/** "Zed leads 2–1". */
export function scoreLine(names: string[], score: number[]): MessageLine {
  const high = Math.max(...score);
  const low = Math.min(...score);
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

/** Both stances, and who has the edge. Undefined until the duel begins. */
export function stancesLine(challenge: Challenge): MessageLine | undefined {
  if (!challenge.usual) return undefined;
  const wizards = wizardsOn(sidesOf(challenge));
  const stances = wizards.map(stanceOf);
  const ahead = SIDES.find(
    (side) => beatenBy(stances[side]) !== undefined && beatenBy(stances[side]) === stances[1 - side],
  );
  const named = SIDES.map((side) => `${paint(side).square} ${stances[side] ?? 'No stance'}`);
  if (ahead === undefined) return md`🥋 ${named.join(' against ')}: neither has the edge.`;
  const hasGuessed = stancesOf(challenge)[ahead] !== null && ownersOf(challenge)[ahead] !== null;
  const how = hasGuessed ? `outguessed ${wizards[1 - ahead].name}` : 'has the edge';
  return md`🥋 ${named[ahead]} beats ${named[1 - ahead]}: ${wizards[ahead].name} ${how}!`;
}

function lastTimeLines({ earlierStances }: Challenge): MessageLine[] {
  const chosen = earlierStances?.map((stance, side) => `${paint(side).square} ${stance ?? 'no choice'}`);
  return chosen ? [md`Last time: ${chosen.join(', ')}`] : [];
}

/** Nothing here may differ by whether the challenger has chosen. */
function choosingLines(challenge: Challenge): MessageLine[] {
  const [challenger, challenged] = sidesOf(challenge);
  const who = challenger?.owner ? mention(challenger.owner) : md`The challenger`;
  const circle = [...lastTimeLines(challenge), md`🥋 ${WHAT_BEATS_WHAT}.`];
  if (challenge.setup) return [...circle, md`${who} has 10 seconds to pick a stance.`];
  return [
    ...circle,
    md`Each player taps a secret stance. ${challenged ? "The challenged player's" : "Anyone else's"} tap also accepts.`,
    md`-# **Accept** keeps your usual stance.${challenged ? '' : ' If you have no wizard, you are given one.'} The challenge lapses ${timestamp(challenge.lapsesAt, 'R')}.`,
  ];
}

function choosingButtons({ id, sides, setup }: Challenge): Button[] {
  const shown = hashOfSides(sides);
  const stances = CIRCLE.map((label, stance): Button => ({
    label,
    id: DUEL_BUTTONS.stance.write({ id, shown, stance }),
    look: 'Primary',
  }));
  const answers = [
    { label: 'Accept', id: DUEL_BUTTONS.accept.write({ id, shown }), startsRow: true },
    { label: 'Decline', id: DUEL_BUTTONS.decline.write({ id }) },
  ];
  return setup ? stances : [...stances, ...answers];
}

export function challengePost(challenge: Challenge, hidden: HiddenNames, jobs: Offloadable<BotJobs>): Post {
  const { score, outcome, earlier } = challenge;
  const sides = sidesOf(challenge).map(
    (side) => side && { ...side, wizard: hidden.wizardOf(side.owner, side.wizard) },
  );
  if (outcome && outcome !== 'fought')
    return compose({
      head: [headline(challenge), verbatim(OUTCOMES[outcome])],
      body: [],
      overflowName: 'challenge.txt',
    });

  const offersStances = phaseOfChallenge(challenge) === 'open' || challenge.isChoosing;
  const odds = offersStances ? null : challenge.odds;
  const stances = stancesLine(challenge);
  const names = sides.map((side) => side?.wizard.name ?? '');
  return compose({
    head: [headline(challenge), ...(score.some(Boolean) ? [scoreLine(names, score)] : [])],
    bare: [headline(challenge)],
    picture: portraitOf(wizardsOn(sides), jobs),
    pings: challenge.pings && sides[1]?.owner ? [sides[1].owner] : [],
    body: sides.flatMap((side, at) => (side ? playerLines(side, at, odds?.[at], earlier?.[at]) : [])),
    foot: [
      BLANK,
      ...(offersStances
        ? choosingLines(challenge)
        : [...(stances ? [stances] : []), md`-# The odds are exact. The duel is below.`]),
    ],
    buttons: offersStances ? choosingButtons(challenge) : [],
    overflowName: 'challenge.txt',
  });
}
