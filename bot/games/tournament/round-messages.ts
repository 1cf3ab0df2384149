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
import type { Fight } from './fights.js';

/** A battle's place in its tournament, in words. */
export interface Billing {
  title: string;
  /** What follows a draw in a knockout. */
  sequel: string | undefined;
  /** In a members' game, each side's owner, and those of them who are called to watch. */
  owners: (string | null)[];
  pings: string[];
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
export function sideLines({ replay, chances }: Fight, round: DuelRound, { owners }: Billing): MessageLine[] {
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

export function sequelLines({ sequel }: Billing, { outcome }: BattleReplay): MessageLine[] {
  return sequel ? [md`${'toss' in outcome ? '🪙' : '🔁'} ${sequel}`] : [];
}

function outcomeLines(replay: BattleReplay, billing: Billing, next: string): MessageLine[] {
  const { pairing, outcome } = replay;
  const how = outcome.ending === 'knockout' ? ` ${narrateHowItEnded(outcome, pairing)}` : '';
  return [
    BLANK,
    md`${outcome.winner === null ? '🤝' : '🏆'} **${narrateOutcome(outcome, pairing)}**${how}`,
    ...sequelLines(billing, replay),
    md`Next: ${next}`,
  ];
}

/** `next` says what the next ▶️ brings once the battle is over. */
export function roundDraft(fight: Fight, index: number, billing: Billing, next: string): Draft {
  const { replay } = fight;
  const { pairing, rounds, rulesChanged } = replay;
  const round = rounds.at(index);
  const overflowName = 'round.txt';
  const head = [round ? md`**${billing.title} · Round ${round.number}**` : md`**${billing.title}**`];
  if (!round) {
    const body = [md`${versus(pairing)}`, ...(rulesChanged ? [md`${BATTLE_RULES_CHANGED}`] : [])];
    return { head, bare: head, body, foot: outcomeLines(replay, billing, next), overflowName };
  }

  const isLast = index === rounds.length - 1;
  const picture = isLast ? fight.picture?.value : undefined;
  return {
    head,
    bare: head,
    body: narrateEvents(round, pairing).map(
      (words, at) => md`${EVENT_ICONS[round.events[at].kind]} ${words}`,
    ),
    foot: [
      BLANK,
      ...sideLines(fight, round, billing),
      ...(isLast ? outcomeLines(replay, billing, next) : []),
    ],
    files: picture
      ? [{ name: 'chart.png', bytes: picture, description: 'Both sides’ hit points by round' }]
      : [],
    overflowName,
  };
}
