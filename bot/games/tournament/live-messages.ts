// A battle in the live view. Every step has the same lines in the same places, so that the message does not jump about.
import { paint } from '../../../core/chart/palette.js';
import { otherSide, type Side, SIDES } from '../../../core/duel/competitor.js';
import type { DuelEvent, DuelRound } from '../../../core/duel/events.js';
import { BATTLE_RULES_CHANGED, narrateHowItEnded } from '../../../core/duel/narrate.js';
import { lowPointOf } from '../../../core/odds/upset.js';
import { percent, shorten, withCommas } from '../../../core/text/words.js';
import { BLANK, md, type MessageLine, owned } from '../../format/markdown.js';
import type { Draft } from '../../format/post.js';
import { roundsInStep, SHORT_NAME_LENGTH } from '../live-steps.js';
import type { ShownBattle } from './battles.js';
import { type BattleLabels, EVENT_ICONS, sequelLines, sideLines } from './round-messages.js';

function briefly(event: DuelEvent): string {
  const icon = EVENT_ICONS[event.kind];
  switch (event.kind) {
    case 'hit':
      return `${icon} ${shorten(event.spell, SHORT_NAME_LENGTH)} hits for ${event.damage}`;
    case 'miss':
      return `${icon} ${shorten(event.spell, SHORT_NAME_LENGTH)} misses`;
    case 'heal':
      return `${icon} Heals ${event.healed}`;
    case 'environmental':
      return `${icon} Casts ${shorten(event.spell, SHORT_NAME_LENGTH)}`;
    case 'strike':
      return `${icon} Lasting spell deals ${event.damage}`;
    case 'flee':
      return `${icon} Flees`;
  }
}

function summedUp(events: DuelEvent[]): string {
  const total = (of: (event: DuelEvent) => number): number =>
    events.reduce((sum, event) => sum + of(event), 0);
  const healed = total((event) => (event.kind === 'heal' ? event.healed : 0));
  return [
    `${EVENT_ICONS.hit} Deals ${withCommas(total((event) => ('damage' in event ? event.damage : 0)))}`,
    ...(healed > 0 ? [`${EVENT_ICONS.heal} Heals ${withCommas(healed)}`] : []),
    ...events.filter(({ kind }) => kind === 'flee').map(briefly),
  ].join('  ');
}

/** One line for a side, marked with its colour. */
function actionLine(rounds: DuelRound[], side: Side): MessageLine {
  const events = rounds.flatMap((round) => round.events).filter(({ by }) => by === side);
  const actions = rounds.length > 1 ? summedUp(events) : events.map(briefly).join('  ');
  const fall = rounds[rounds.length - 1].after[side].hp < 1 ? '💀 Falls' : '';
  return md`${paint(side).square} ${[actions, fall].filter(Boolean).join('  ')}`;
}

export function liveDraft(battle: ShownBattle, step: number, labels: BattleLabels): Draft {
  if (battle.replay.rounds.length === 0) return closingDraft(battle, labels);
  const { shown, heading } = roundsInStep(battle.replay.rounds, step);
  const head = [md`**${labels.title} · ${heading}**`];
  return {
    head,
    bare: head,
    pings: labels.pings,
    body: [
      ...sideLines(battle, shown[shown.length - 1], labels),
      BLANK,
      ...SIDES.map((side) => actionLine(shown, side)),
      ...(labels.extraLine ? [labels.extraLine] : []),
    ],
    overflowName: 'round.txt',
  };
}

function closeness({ replay: { pairing, rounds, outcome }, chances }: ShownBattle, winner: Side): string {
  const left = `${withCommas(rounds[rounds.length - 1].after[winner].hp)} of ${withCommas(pairing[winner].hp)} HP left`;
  const lowPoint = lowPointOf(chances?.value, winner);
  const how = outcome.ending === 'fled' ? 'The other fled. Won' : 'Won';
  return `${how} with ${left}.${lowPoint ? ` At its lowest, the winner's chance was ${percent(lowPoint.chance)}.` : ''}`;
}

/** What a finished battle leaves. */
export function closingDraft(battle: ShownBattle, labels: BattleLabels): Draft {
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
        ];
  return { head: [when], bare: [when], body, pings: labels.pings, overflowName: 'round.txt' };
}
