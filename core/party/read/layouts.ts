import { MAX_ATTACKS, MAX_CHARACTERS, MAX_MOVES } from '../../limits.js';
import type { NumberRule } from '../../text/values.js';

export interface Column extends NumberRule {
  kind: 'text' | 'optional text' | 'number' | 'damage';
  /** What a header row may call it, in lower case and with only its letters. */
  heading: RegExp;
  /** A plural label needs the word "cell" after it in a sentence. */
  isPlural?: boolean;
}

/** One kind of row. */
export interface Layout {
  noun: string;
  limit: number;
  columns: Column[];
  example: string;
}

export const MOVE: Layout = {
  noun: 'move',
  limit: MAX_MOVES,
  example: 'Poison Dart, 4',
  columns: [
    { label: 'name', kind: 'text', heading: /^((move|spell|attack)(s|name)?|name)/ },
    { label: 'damage', kind: 'damage', least: 0, heading: /^(damage|dmg)/ },
  ],
};

export const CHARACTER: Layout = {
  noun: 'character',
  limit: MAX_CHARACTERS,
  example: 'Wren, Druid, 15, 10, Poison Dart',
  columns: [
    { label: 'name', kind: 'text', heading: /^(character(s|name)?|name)/ },
    { label: 'class', kind: 'optional text', heading: /^class/ },
    { label: 'hit points', isPlural: true, kind: 'number', least: 0, heading: /^(hitpoints|hp|health)/ },
    { label: 'armor class', kind: 'number', least: 0, heading: /^(armou?r(class)?|ac)/ },
    { label: 'signature move', kind: 'text', heading: /^((signature|sig)(move)?|move)/ },
  ],
};

export const ATTACK: Layout = {
  noun: 'attack',
  limit: MAX_ATTACKS,
  example: 'Wren, Poison Dart, Brom, 14',
  columns: [
    { label: 'attacker', kind: 'text', heading: /^(attacker(name)?|character|name)/ },
    { label: 'move', kind: 'text', heading: /^(move(name|used)?|spell|action)/ },
    { label: 'target', kind: 'text', heading: /^(target(name)?|defender|victim)/ },
    { label: 'roll', kind: 'number', heading: /^((attack|dice|die|d)?roll|dice)/ },
  ],
};

/** An attack that lands with dice for damage has a fifth cell. */
export const ATTACK_WITH_DAMAGE: Layout = {
  ...ATTACK,
  example: `${ATTACK.example}, 6`,
  columns: [...ATTACK.columns, { label: 'damage', kind: 'number', heading: /^(damage|dmg)(rolled|dealt)?/ }],
};
