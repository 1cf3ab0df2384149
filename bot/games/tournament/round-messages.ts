// A battle in the view that gives each round a message.
import { paint } from '../../../core/chart/palette.js';
import { percent, shorten } from '../../../core/text/words.js';
import { narrateTurningPoint } from '../../../core/wizards/commentary/call-outs.js';
import { SIDES } from '../../../core/wizards/duel/competitor.js';
import type { BattleReplay, DuelRound } from '../../../core/wizards/duel/events.js';
import {
  BATTLE_RULES_CHANGED,
  narrateHowItEnded,
  narrateOutcome,
  versus,
} from '../../../core/wizards/duel/narrate.js';
import { MAX_FAIR_NAME_LENGTH } from '../../../core/wizards/roster/fair-ranges.js';
import { bar, BLANK, md, type MessageLine, owned } from '../../messages/markdown.js';
import type { PostDraft } from '../../messages/post.js';
import type { ShownBattle } from './battles.js';

/** A line of commentary has up to three names, and must stay short. Every member's wizard fits. */
export function fitName(name: string): string {
  return shorten(name, MAX_FAIR_NAME_LENGTH);
}

/** A battle's place in its tournament, in words. */
export interface BattleLabels {
  title: string;
  /** What follows a draw in a knockout. */
  sequel: string | undefined;
  /** In a members' game, each side's owner, and which of them are pinged. */
  owners: (string | null)[];
  pings: string[];
  /** The table so far, for when the battle is over. */
  tableLines: () => MessageLine[];
  /** Shown under each step of the live view. */
  extraLine?: MessageLine;
}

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

export function turningPointLines({ replay, chances }: ShownBattle): MessageLine[] {
  const line = chances?.value && narrateTurningPoint(replay, chances.value);
  return line ? [md`${line}`] : [];
}

function outcomeLines(battle: ShownBattle, labels: BattleLabels, next: string): MessageLine[] {
  const { replay } = battle;
  const { pairing, outcome } = replay;
  const table = labels.tableLines();
  const how = outcome.ending === 'knockout' ? ` ${narrateHowItEnded(outcome, pairing)}` : '';
  return [
    BLANK,
    md`${outcome.winner === null ? '🤝' : '🏆'} **${narrateOutcome(outcome, pairing)}**${how}`,
    ...sequelLines(labels, replay),
    ...turningPointLines(battle),
    ...(table.length > 0 ? table : [md`Next: ${next}`]),
  ];
}

/** `next` says what the next ▶️ brings once the battle is over. */
export function roundDraft(
  battle: ShownBattle,
  index: number,
  labels: BattleLabels,
  next: string,
): PostDraft {
  const { replay, commentary } = battle;
  const { pairing, rounds, rulesChanged } = replay;
  const round = rounds.at(index);
  const overflowName = 'round.txt';
  const head = [round ? md`**${labels.title} · Round ${round.number}**` : md`**${labels.title}**`];
  if (!round) {
    const body = [md`${versus(pairing)}`, ...(rulesChanged ? [md`${BATTLE_RULES_CHANGED}`] : [])];
    return { head, bare: head, body, foot: outcomeLines(battle, labels, next), overflowName };
  }

  const callOut = commentary.callOut(round.number, battle.chances?.value, fitName);
  const isLast = index === rounds.length - 1;
  const picture = isLast ? battle.picture?.value : undefined;
  return {
    head,
    bare: head,
    body: [
      ...commentary.lines(round.number, fitName).map(({ text }) => md`${text}`),
      ...(callOut ? [md`**${callOut}**`] : []),
    ],
    foot: [BLANK, ...sideLines(battle, round, labels), ...(isLast ? outcomeLines(battle, labels, next) : [])],
    files: picture
      ? [{ name: 'chart.png', bytes: picture, description: 'Both sides’ hit points by round' }]
      : [],
    overflowName,
  };
}
