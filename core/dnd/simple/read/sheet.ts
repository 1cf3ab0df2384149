import type { Damage } from '../../sheet/damage.js';
import { sheetColumn, type SheetKey } from '../../sheet/columns.js';
import { readDamage } from '../../sheet/damage-cell.js';
import { namesOfCopies, readSheetRows, speller } from '../../sheet/rows.js';
import { checkMissing, type TextTable } from '../../../table/table.js';
import { type Move, PLAIN_MOVE } from '../party.js';
import { CastList } from './cast-list.js';

// A sheet's rows as characters of the simple rules.

function ownDamage(cell: (key: SheetKey) => string, cast: CastList): { own?: Damage } | string[] {
  const isListed = cell('damage') === '' && cell('move') !== '' && cast.hasMoveList;
  const own = isListed ? undefined : readDamage(cell('damage'));
  return typeof own === 'string' ? [own] : { own };
}

export function addSheetCharacters(table: TextTable<SheetKey>, cast: CastList): void {
  const { findings } = cast;
  const needed: SheetKey[] = [
    'name',
    'hp',
    'armorClass',
    cast.hasMoveList && table.keys.includes('move') ? 'move' : 'damage',
  ];
  const missing = needed.filter((key) => !table.keys.includes(key)).map(sheetColumn);
  if (!checkMissing(missing, table.header, findings)) return;

  const moveName = speller(cast.moves.map(({ name }) => name));
  const ownMoves = new Map<string, Move>();
  for (const row of readSheetRows(table, { readMore: (cell) => ownDamage(cell, cast) }, findings)) {
    const { line, className, hp, armorClass, bonus, team } = row;
    const own = row.own && { name: moveName(row.move || PLAIN_MOVE), ...row.own };
    if (own && cast.moveIndex.find(own.name) === undefined && !ownMoves.has(own.name))
      ownMoves.set(own.name, own);
    const signatureMove =
      own ?? cast.listedMove(row.move, line, 'Give its damage in a Damage column, like 2d6+3.');
    for (const name of namesOfCopies(row))
      cast.addCharacter(
        {
          name,
          className,
          hp,
          armorClass,
          ...(bonus !== 0 && { bonus }),
          ...(team !== '' && { team }),
          signatureMove,
        },
        line,
      );
  }
  // So that a session file knows these moves too.
  cast.moves.push(...ownMoves.values());
}
