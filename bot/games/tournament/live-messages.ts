// A battle in the live view. The bars come first, so that they stay in their places from step to step.
import { paint } from '../../../core/chart/palette.js';
import { withCommas } from '../../../core/text/words.js';
import { otherSide, type Side } from '../../../core/wizards/duel/competitor.js';
import type { DuelEvent, DuelRound } from '../../../core/wizards/duel/events.js';
import { BATTLE_RULES_CHANGED, narrateHowItEnded } from '../../../core/wizards/duel/narrate.js';
import { BLANK, md, type MessageLine, owned } from '../../messages/markdown.js';
import type { PostDraft } from '../../messages/post.js';
import { roundsInSteps, type StepRange } from '../live-steps.js';
import type { ShownBattle } from './battles.js';
import { type BattleLabels, fitName, sequelLines, sideLines, turningPointLines } from './round-messages.js';

function summedUp(events: DuelEvent[]): string {
  const total = (of: (event: DuelEvent) => number): number =>
    events.reduce((sum, event) => sum + of(event), 0);
  const healed = total((event) => (event.kind === 'heal' ? event.healed : 0));
  return [
    `💥 Deals ${withCommas(total((event) => ('damage' in event ? event.damage : 0)))}`,
    ...(healed > 0 ? [`💚 Heals ${withCommas(healed)}`] : []),
    ...(events.some(({ kind }) => kind === 'flee') ? ['🏃 Flees'] : []),
  ].join('  ');
}

/** One line for each side, marked with its colour. In a single round, whoever acted first comes first. */
function actionLines({ commentary }: ShownBattle, rounds: DuelRound[]): MessageLine[] {
  const last = rounds[rounds.length - 1];
  const comments = commentary.lines(last.number, fitName);
  const isOver = last.after.some(({ hp }) => hp < 1);
  const wordsFor = (side: Side): string => {
    const own = comments.filter(({ by }) => by === side).map(({ text }) => text);
    if (rounds.length === 1) return own.join(' ') || 'Has no time to answer.';
    const total = summedUp(rounds.flatMap(({ events }) => events).filter(({ by }) => by === side));
    return isOver && last.after[side].hp >= 1 ? `${total}  ${own.at(-1)}` : total;
  };
  const first = rounds.length === 1 ? comments[0].by : 0;
  return [first, otherSide(first)].map((side) => md`${paint(side).square} ${wordsFor(side)}`);
}

export function liveDraft(battle: ShownBattle, steps: StepRange, labels: BattleLabels): PostDraft {
  if (battle.replay.rounds.length === 0) return closingDraft(battle, labels);
  const { shown, number, heading } = roundsInSteps(battle.replay.rounds, steps);
  const head = [md`**${labels.title} · ${heading}**`];
  const callOut = battle.commentary.callOut(number, battle.chances?.value, fitName);
  return {
    head,
    bare: head,
    pings: labels.pings,
    body: [
      ...sideLines(battle, shown[shown.length - 1], labels),
      BLANK,
      ...actionLines(battle, shown),
      ...(callOut ? [md`**${callOut}**`] : []),
      ...(labels.extraLine ? [labels.extraLine] : []),
    ],
    overflowName: 'round.txt',
  };
}

function closeness({ replay: { pairing, rounds, outcome } }: ShownBattle, winner: Side): string {
  const left = `${withCommas(rounds[rounds.length - 1].after[winner].hp)} of ${withCommas(pairing[winner].hp)} HP left`;
  const how = outcome.ending === 'fled' ? 'The other fled. Won' : 'Won';
  return `${how} with ${left}.`;
}

/** What a finished battle leaves. */
export function closingDraft(battle: ShownBattle, labels: BattleLabels): PostDraft {
  const { replay } = battle;
  const { pairing, outcome, rounds, rulesChanged } = replay;
  const { winner } = outcome;
  const named = (side: Side): MessageLine => owned(pairing[side].name, labels.owners[side]);
  const when = md`-# ${labels.title}${outcome.rounds > 0 ? ` · Round ${outcome.rounds}` : ''}`;
  const body =
    winner === null
      ? [
          md`🤝 ${named(0)} and ${named(1)} draw: ${narrateHowItEnded(outcome, pairing)}.`,
          ...sequelLines(labels, replay),
        ]
      : [
          md`🏆 ${named(winner)} beat ${named(otherSide(winner))}`,
          md`${rulesChanged || rounds.length === 0 ? BATTLE_RULES_CHANGED : closeness(battle, winner)}`,
          ...turningPointLines(battle),
        ];
  return {
    head: [when],
    bare: [when],
    body,
    foot: labels.tableLines(),
    pings: labels.pings,
    overflowName: 'round.txt',
  };
}
