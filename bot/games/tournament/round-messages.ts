// A battle in the view that gives each round a message.
import { paint } from '../../../core/chart/palette.js';
import { SIDES } from '../../../core/duel/competitor.js';
import type { BattleReplay, DuelEvent, DuelRound } from '../../../core/duel/events.js';
import {
  BATTLE_RULES_CHANGED,
  narrateEvents,
  narrateHowItEnded,
  narrateOutcome,
  versus,
} from '../../../core/duel/narrate.js';
import { percent } from '../../../core/text/words.js';
import { bar, BLANK, md, type MessageLine, owned } from '../../format/markdown.js';
import type { Draft } from '../../format/post.js';
import type { ShownBattle } from './battles.js';

/** A battle's place in its tournament, in words. */
export interface BattleLabels {
  title: string;
  /** What follows a draw in a knockout. */
  sequel: string | undefined;
  /** In a members' game, each side's owner, and which of them are pinged. */
  owners: (string | null)[];
  pings: string[];
  /** Shown under each step of the live view. */
  extraLine?: MessageLine;
}

export const EVENT_ICONS: Record<DuelEvent['kind'], string> = {
  hit: '💥',
  miss: '💨',
  heal: '💚',
  environmental: '🌩️',
  strike: '🔥',
  flee: '🏃',
};

/** Both names, each over its bar and its win chance. */
export function sideLines(
  { replay, chances }: ShownBattle,
  round: DuelRound,
  { owners }: BattleLabels,
): MessageLine[] {
  return SIDES.flatMap((side) => {
    const { name, hp: full } = replay.pairing[side];
    const hp = Math.max(0, round.after[side].hp);
    const chance = chances?.value?.[round.number][side];
    const odds = chance === undefined ? '' : ` · ${percent(chance)} to win`;
    return [
      md`${paint(side).square} ${owned(name, owners[side])}`,
      md`${bar(hp, full)} ${hp}/${full} HP${odds}`,
    ];
  });
}

export function sequelLines({ sequel }: BattleLabels, { outcome }: BattleReplay): MessageLine[] {
  return sequel ? [md`${'toss' in outcome ? '🪙' : '🔁'} ${sequel}`] : [];
}

function outcomeLines(replay: BattleReplay, labels: BattleLabels, next: string): MessageLine[] {
  const { pairing, outcome } = replay;
  const how = outcome.ending === 'knockout' ? ` ${narrateHowItEnded(outcome, pairing)}` : '';
  return [
    BLANK,
    md`${outcome.winner === null ? '🤝' : '🏆'} **${narrateOutcome(outcome, pairing)}**${how}`,
    ...sequelLines(labels, replay),
    md`Next: ${next}`,
  ];
}

/** `next` says what the next ▶️ brings once the battle is over. */
export function roundDraft(battle: ShownBattle, index: number, labels: BattleLabels, next: string): Draft {
  const { replay } = battle;
  const { pairing, rounds, rulesChanged } = replay;
  const round = rounds.at(index);
  const overflowName = 'round.txt';
  const head = [round ? md`**${labels.title} · Round ${round.number}**` : md`**${labels.title}**`];
  if (!round) {
    const body = [md`${versus(pairing)}`, ...(rulesChanged ? [md`${BATTLE_RULES_CHANGED}`] : [])];
    return { head, bare: head, body, foot: outcomeLines(replay, labels, next), overflowName };
  }

  const isLast = index === rounds.length - 1;
  const picture = isLast ? battle.picture?.value : undefined;
  return {
    head,
    bare: head,
    body: narrateEvents(round, pairing).map(
      (words, at) => md`${EVENT_ICONS[round.events[at].kind]} ${words}`,
    ),
    foot: [BLANK, ...sideLines(battle, round, labels), ...(isLast ? outcomeLines(replay, labels, next) : [])],
    files: picture
      ? [{ name: 'chart.png', bytes: picture, description: 'Both sides’ hit points by round' }]
      : [],
    overflowName,
  };
}
