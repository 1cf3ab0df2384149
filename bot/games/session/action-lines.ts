import {
  ACTION_ICONS,
  type ActionLook,
  type PartyAction,
  type PartyReplay,
  type Phrase,
} from '../../../core/dnd/replay.js';
import { count } from '../../../core/text/words.js';
import { md, type MessageLine } from '../../messages/markdown.js';

// What happened in a round, a short line each. The introduction has named everyone's attacks.

function phraseLine(phrase: Phrase): MessageLine {
  return phrase.reduce<MessageLine>(
    (line, part) => (typeof part === 'string' ? md`${line}${part}` : md`${line}**${part.stressed}**`),
    md``,
  );
}

export function actionLine(action: PartyAction, replay: PartyReplay): MessageLine {
  const fall = action.falls ? md` 💀 **${replay.words.falls}**` : '';
  return md`${ACTION_ICONS[action.look]} ${phraseLine(replay.brief(action))}${fall}`;
}

/** Several actions in a sentence. */
export function gistOf(
  actions: PartyAction[],
  hp: number[],
  { words, isStanding }: PartyReplay,
): MessageLine {
  const having = (...looks: ActionLook[]): number =>
    actions.filter(({ look }) => looks.includes(look)).length;
  const critical = having('critical hit');
  const parts = [
    count(having('hit', 'critical hit', 'miss', 'no effect'), 'attack'),
    `${having('hit', 'critical hit')} landed${critical > 0 ? ` (${critical} critical)` : ''}`,
    ...(having('spell') > 0 ? [count(having('spell'), 'spell')] : []),
    ...(having('area') > 0 ? [count(having('area'), 'area attack')] : []),
    words.countFalls(actions.filter(({ falls }) => falls).length),
    ...(having('gets up') > 0 ? [`${having('gets up')} got up`] : []),
  ];
  return md`${parts.join(', ')}. ${count(hp.filter(isStanding).length, 'character')} still standing.`;
}
