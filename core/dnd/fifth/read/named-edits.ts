// Changes the heroes and monsters that a text names, and leaves its other lines as they are. Lines end in "\n".
import { DecodedFile } from '../../../text/decode.js';
import { fileOfText } from '../../../text/file-text.js';
import { writeItem } from './foe-counts.js';
import { type EncounterLayout, layoutOf } from './layout.js';
import { MONSTERS, type NamedItem, PARTY, TEAM_LABEL, VERSUS } from './named.js';

const BULLET = /^\s*(?:[-*•>] +)?/;

type NamedLines = EncounterLayout['named'];

/** Lines with a mistake are left out, and so are never rewritten. */
function namedLinesIn(text: string): NamedLines {
  const { named } = layoutOf(new DecodedFile(fileOfText('', text)).lines ?? []);
  return named.filter(({ unknown, faults }) => unknown.length + faults.length === 0);
}

/** In the order of the text. */
export function namedItemsIn(text: string): NamedItem[] {
  return namedLinesIn(text).flatMap(({ items }) => items);
}

/** `old` is the line that they replace, whose form they keep where they can. */
function writeLines(items: NamedItem[], old?: NamedLines[number]): string[] {
  const isOneLine = VERSUS.test(old?.text ?? '');
  const ownLabel = isOneLine ? undefined : (TEAM_LABEL.exec(old?.text ?? '')?.[0] ?? (old?.usualTeam && ''));
  const sides = [PARTY, MONSTERS].map((team) => {
    const own = items.filter((item) => item.team === team);
    return { team, own, list: own.map((item) => writeItem(item, item.copies ?? 1)).join(', ') };
  });
  if (isOneLine && sides.every(({ list }) => list !== ''))
    return [sides.map(({ list }) => list).join(' vs ')];
  return sides.flatMap(({ team, own: [first, second], list }) => {
    if (!first) return [];
    // A lone name above a table would be its title.
    const isLoneName = !second && 'monster' in first && !/\d/.test(list.replace(/\(\d+\)$/, ''));
    return `${ownLabel ?? `${team}: `}${list}${isLoneName ? ' x1' : ''}`;
  });
}

function withLines(text: string, changes: Map<NamedLines[number], NamedItem[]>): string {
  const lines = text.split('\n').map((line) => [line]);
  for (const [line, items] of changes) {
    const bullet = BULLET.exec(lines[line.number - 1][0])?.[0] ?? '';
    lines[line.number - 1] = writeLines(items, line).map((written) => bullet + written);
  }
  return lines.flat().join('\n');
}

/** `change` is given each item, with its position among `namedItemsIn`. It returns the same object to keep it, or undefined to take it out. */
export function withItemsChanged(
  text: string,
  change: (item: NamedItem, position: number) => NamedItem | undefined,
): string {
  let position = 0;
  const changes = new Map<NamedLines[number], NamedItem[]>();
  for (const line of namedLinesIn(text)) {
    const items = line.items.map((item) => change(item, position++));
    if (items.some((item, at) => item !== line.items[at]))
      changes.set(
        line,
        items.filter((item) => item !== undefined),
      );
  }
  return withLines(text, changes);
}

/** A monster that is there already gets one more copy. */
export function withItemAdded(text: string, added: NamedItem): string {
  const isSame = (item: NamedItem): boolean =>
    'monster' in item &&
    'monster' in added &&
    item.monster === added.monster &&
    item.team === added.team &&
    !item.ownName;
  const same = namedItemsIn(text).findIndex(isSame);
  if (same !== -1)
    return withItemsChanged(text, (item, at) =>
      at === same ? { ...item, copies: (item.copies ?? 1) + 1 } : item,
    );

  const named = namedLinesIn(text);
  const beside = named.findLast(({ items }) => items.some(({ team }) => team === added.team));
  if (beside) return withLines(text, new Map([[beside, [...beside.items, added]]]));
  const after = added.team === PARTY ? 0 : (named.at(-1)?.number ?? 0);
  return text
    .split('\n')
    .toSpliced(after, 0, ...writeLines([added]))
    .join('\n');
}
