// Adds a wizard to a roster's own text, or takes one out, and leaves the rest of it as it is. Lines end in "\n".
import type { TextTable } from '../../table/table.js';
import { blankCompetitor, type Competitor } from '../duel/competitor.js';
import { FIELD_OF, FIELDS } from './fields.js';
import type { RosterLayout } from './roster.js';
import { readsBackAs } from './set-stat.js';
import { writeRoster } from './write.js';

const competitorsOf = ({ entrants }: RosterLayout): Competitor[] =>
  entrants.map(({ competitor }) => competitor);

const lastLineOf = ({ number, text }: TextTable<string>['rows'][number]): number =>
  number + text.split('\n').length - 1;

/** The wizard without what the table has no column for. A spell's column holds one spell. */
export function fittedToTable(wizard: Competitor, { keys }: TextTable<string>): Competitor {
  const columnsFor = (property: keyof Competitor): number =>
    keys.filter((key) => key === FIELD_OF[property].key).length;
  return {
    ...wizard,
    hp: columnsFor('hp') > 0 ? wizard.hp : blankCompetitor().hp,
    attacks: wizard.attacks.slice(0, columnsFor('attacks')),
    heals: wizard.heals.slice(0, columnsFor('heals')),
    environmentals: wizard.environmentals.slice(0, columnsFor('environmentals')),
    wimpyChances: wizard.wimpyChances.slice(0, columnsFor('wimpyChances')),
  };
}

function withRow(lines: string[], { header, keys, rows }: TextTable<string>, wizard: Competitor): string[] {
  const values = new Map(FIELDS.map((field) => [field.key, field.valuesOf(wizard)]));
  const cells = keys.map((key) => {
    const ofField = values.get(key ?? '') ?? [];
    const isSpell = FIELDS.some((field) => field.key === key && field.repeats);
    return (isSpell ? ofField.shift() : ofField.at(0))?.join(' ') ?? '';
  });
  const isMarkdown = lines[header.line.number - 1].trimStart().startsWith('|');
  const row = isMarkdown ? `| ${cells.join(' | ')} |` : cells.join(header.separator);
  return lines.toSpliced(lastLineOf(rows[rows.length - 1]), 0, row);
}

/** Undefined if the new text would not read back as the same wizards and this one. */
export function withWizardWritten(
  text: string,
  layout: RosterLayout,
  wizard: Competitor,
): string | undefined {
  const before = text.trimEnd();
  const edited = layout.table
    ? withRow(text.split('\n'), layout.table, wizard).join('\n')
    : `${before}${before === '' ? '' : '\n\n'}${writeRoster([wizard])}`;
  return readsBackAs(edited, [...competitorsOf(layout), wizard]) ? edited : undefined;
}

/** Comments stay. Undefined if the new text would not read back as the other wizards. */
export function withWizardErased(text: string, layout: RosterLayout, position: number): string | undefined {
  const { line, entries } = layout.entrants[position];
  const row = layout.table?.rows.find(({ number }) => number === line);
  const isOwn = (number: number): boolean =>
    row ? number >= line && number <= lastLineOf(row) : entries.some((entry) => entry.line === number);
  const kept = text.split('\n').filter((_, at) => !isOwn(at + 1));
  const leavesGap = !row && kept[line - 1] === '' && (kept[line - 2] ?? '') === '';
  const edited = (leavesGap ? kept.toSpliced(line - 1, 1) : kept).join('\n');
  const others = competitorsOf(layout).toSpliced(position, 1);
  return (others.length === 0 && !row) || readsBackAs(edited, others) ? edited : undefined;
}
