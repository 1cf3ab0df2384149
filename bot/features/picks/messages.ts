import { paint } from '../../../core/chart/palette.js';
import { SIDES } from '../../../core/duel/competitor.js';
import { describeStats } from '../../../core/duel/narrate.js';
import { customId, NUMBER_FIELD, TEXT_FIELD } from '../../discord/custom-id.js';
import { BLANK, md, mention, type MessageLine, owned } from '../../format/markdown.js';
import type { FaceOff } from '../../games/game.js';
import { pickerTable } from '../../members/season.js';
import { spellLines } from '../../members/wizard.js';
import { crowdSplit, rightPicks } from '../tournaments/picks.js';
import type { SignUp } from '../tournaments/sign-up.js';

export const BACK = customId('pick', {
  id: TEXT_FIELD,
  chapter: NUMBER_FIELD,
  a: NUMBER_FIELD,
  b: NUMBER_FIELD,
  side: NUMBER_FIELD,
});

const BACK_LABELS = ['Back blue', 'Back orange'];
const PICKERS_NAMED = 5;

/** It shows no odds, so that reading a match-up is a skill. */
export function faceOffOf({ id, setup, picks }: SignUp): FaceOff {
  return {
    draft({ chapter, title, pair: [a, b], pairing }) {
      const head = [md`**${title} · Who will win?**`];
      return {
        head,
        bare: head,
        body: SIDES.flatMap((side) => [
          BLANK,
          md`${paint(side).square} ${owned(pairing[side].name, setup?.players[[a, b][side]].owner)}`,
          md`${describeStats(pairing[side])}`,
          ...spellLines(pairing[side]),
        ]),
        foot: [
          BLANK,
          md`-# Anyone can back a side, until round 1 starts in 12 seconds. A right pick scores 1 in the pickers' table.`,
        ],
        buttons: SIDES.map((side) => ({
          label: BACK_LABELS[side],
          id: BACK.write({ id, chapter, a, b, side }),
          look: 'Primary',
        })),
        overflowName: 'face-off.txt',
      };
    },
    roundLine(pair) {
      const [blue, orange] = crowdSplit(picks, pair);
      return blue + orange > 0
        ? md`-# The crowd: ${blue} backed ${paint(0).square}, and ${orange} backed ${paint(1).square}`
        : undefined;
    },
  };
}

export function bestPickersLines({ picks, setup }: SignUp): MessageLine[] {
  if (!picks || !setup?.result) return [];
  const best = pickerTable([{ picks: rightPicks(picks, setup.result.tally.places) }]).filter(
    ({ place }) => place === 1,
  );
  if (best.length === 0) return [];
  const named = best
    .slice(0, PICKERS_NAMED)
    .map(({ owner }) => mention(owner))
    .reduce((line, next) => md`${line}, ${next}`);
  const more = best.length > PICKERS_NAMED ? ` and ${best.length - PICKERS_NAMED} more` : '';
  return [md`🔮 **Best picker${best.length > 1 ? 's' : ''}**, with ${best[0].right} right: ${named}${more}`];
}
