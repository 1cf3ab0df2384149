import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { CLASS_NAMES } from '../../../core/dnd/fifth/data/heroes.js';
import { monsterNames } from '../../../core/dnd/fifth/read/completions.js';
import { FIELDS } from '../../../core/wizards/roster/fields.js';

/** All that comes before a creature's name on its line, and then the name so far. */
const CREATURE_AT_END = /(?:^|[,:;]| vs )\s*(?:\d+ )?(\p{L}[\p{L}' -]{1,30})$/u;
const FIELD_AT_END = /^\s*(\w+)$/;
/** A longer line is a sentence of a stat block. */
const MAX_LINE_LENGTH = 300;

const FIELD_OPTIONS = FIELDS.map(({ key, example }) => ({ label: key, apply: `${key}: `, detail: example }));

function creatureOptions(hasLevel: boolean): CompletionResult['options'] {
  return [
    ...CLASS_NAMES.map((label) => ({
      label,
      apply: hasLevel ? label : `${label} 5`,
      detail: 'a hero',
      boost: 1,
    })),
    ...monsterNames().map((label) => ({ label })),
  ];
}

/** A roster's fields, or a fight's classes and monsters. In a text that is still neither, both. */
export function completionsAt(
  { state, pos }: CompletionContext,
  kind: 'roster' | 'fight' | undefined,
): CompletionResult | null {
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  if (before.length > MAX_LINE_LENGTH || before.trimStart().startsWith('#')) return null;
  const field = kind === 'fight' ? undefined : FIELD_AT_END.exec(before)?.[1];
  const isName = /^\s*name:/i.test(before);
  const creature =
    kind === 'roster' || isName ? undefined : CREATURE_AT_END.exec(before.split(' vs ').at(-1) ?? '')?.[1];
  const typed = field ?? creature;
  if (typed === undefined) return null;
  const lower = typed.toLowerCase();
  const options = [
    ...(field ? FIELD_OPTIONS : []),
    ...(creature ? creatureOptions(/^ +\d/.test(state.sliceDoc(pos, pos + 4))) : []),
  ];
  return {
    from: pos - typed.length,
    options: options.filter(({ label }) => ` ${label.toLowerCase()}`.includes(` ${lower}`)),
  };
}
