import { paint } from '../../../core/chart/palette.js';
import { SIDES } from '../../../core/wizards/duel/competitor.js';
import { WHAT_BEATS_WHAT } from '../../../core/wizards/roster/stances.js';
import { customId, NUMBER_FIELD, TEXT_FIELD } from '../../discord/custom-id.js';
import type { FaceOff } from '../../games/game.js';
import type { MemberLabel } from '../../members/display-names.js';
import { pickerTable } from '../../members/season.js';
import { spellLines, statsLine } from '../../members/wizard.js';
import { BLANK, md, type MessageLine, owned } from '../../messages/markdown.js';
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
          statsLine(pairing[side]),
          ...spellLines(pairing[side]),
        ]),
        foot: [
          BLANK,
          md`-# ${WHAT_BEATS_WHAT}.`,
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

function bestPickers({ picks, setup }: SignUp): ReturnType<typeof pickerTable> {
  if (!picks || !setup?.result) return [];
  const table = pickerTable([{ picks: rightPicks(picks, setup.result.matches) }]);
  return table.filter(({ place }) => place === 1);
}

export function namedPickerIds(signUp: SignUp): string[] {
  return bestPickers(signUp)
    .slice(0, PICKERS_NAMED)
    .map(({ owner }) => owner);
}

export function bestPickersLines(signUp: SignUp, label: MemberLabel): MessageLine[] {
  const best = bestPickers(signUp);
  if (best.length === 0) return [];
  const named = namedPickerIds(signUp)
    .map(label)
    .reduce((line, next) => md`${line}, ${next}`);
  const more = best.length > PICKERS_NAMED ? ` and ${best.length - PICKERS_NAMED} more` : '';
  return [md`🔮 **Best picker${best.length > 1 ? 's' : ''}**, with ${best[0].right} right: ${named}${more}`];
}
