import { damageRange, writeDice } from '../../sheet/damage.js';
import { noteTitles } from '../../../table/table.js';
import { DecodedFile, type Line } from '../../../text/decode.js';
import { Findings, type Reading } from '../../../text/problems.js';
import { isNumber, numberIn } from '../../../text/values.js';
import { quote } from '../../../text/words.js';
import type { Attack, Party } from '../party.js';
import { resolveAttack, resultOf, startingHitPoints } from '../session.js';
import { readCells, type Row, type RowOptions, type Split, splitBySeparator, wordsOf } from './cells.js';
import { ATTACK, ATTACK_WITH_DAMAGE } from './layouts.js';
import { NameIndex } from './name-index.js';
import { contentOf, firstOpening, readSection } from './sections.js';
import { splitAttack } from './split-words.js';

export function looksLikeAttack(line: Line): boolean {
  const words = wordsOf(line.text);
  const endsInRoll = words.length >= ATTACK.columns.length && isNumber(words[words.length - 1]);
  return (
    endsInRoll ||
    [ATTACK, ATTACK_WITH_DAMAGE].some((layout) =>
      isNumber(splitBySeparator(line, layout, false)?.cells[3] ?? ''),
    )
  );
}

/** Whether separators make a row one of five cells. */
function hasDamageCell(row: Row, strict: boolean): boolean {
  const cells = strict ? undefined : splitBySeparator(row, ATTACK_WITH_DAMAGE, false)?.cells;
  return cells !== undefined && isNumber(cells[3]) && cells[4] !== '';
}

/** Reads rows against one party. */
class AttackReader {
  private readonly characters: NameIndex;
  private readonly moves: NameIndex;
  private readonly options: RowOptions;

  constructor(
    private readonly party: Party,
    strict: boolean,
  ) {
    this.characters = new NameIndex(party.characters.map(({ name }) => name));
    const characters = this.characters;
    this.moves = new NameIndex(party.moves.map(({ name }) => name));
    const moves = this.moves;
    this.options = {
      layout: ATTACK,
      strict,
      splitWords: (words) => splitAttack(words, { characters, moves }),
    };
  }

  read(row: Row, findings: Findings): Attack | undefined {
    const cells =
      this.exactCells(row) ?? this.cellsWithDamage(row, findings) ?? readCells(row, this.options, findings);
    if (!cells) return undefined;
    const attacker = this.character(cells[0], 'attacker', row, findings);
    const target = this.character(cells[2], 'target', row, findings);
    if (attacker === undefined || target === undefined) return undefined;

    const position = this.moves.find(cells[1]);
    if (position === undefined && cells[1] !== '') {
      const found = `${quote(cells[1])} is not in the move list, so it does nothing.`;
      findings.note('moves that are in no list', row.number, () => found + this.moves.suggest(cells[1]));
    }
    const attack = {
      attacker,
      move: position === undefined ? cells[1] : this.party.moves[position].name,
      target,
      roll: numberIn(cells[3]),
    };
    return { ...attack, ...this.damageOf(attack, cells.at(4), row, findings) };
  }

  private cellsWithDamage(row: Row, findings: Findings): string[] | undefined {
    if (!this.party.isEncounter) return undefined;
    if (hasDamageCell(row, this.options.strict))
      return readCells(row, { ...this.options, layout: ATTACK_WITH_DAMAGE }, findings);
    if (splitBySeparator(row, ATTACK, false)?.right) return undefined;

    // With spaces alone, the 1 of "Goblin 1 17" is no roll. So a row has a fifth cell only if it makes no sense without.
    const words = wordsOf(row.text);
    const namesTwo = (split: Split | undefined): split is string[] =>
      Array.isArray(split) && [split[0], split[2]].every((name) => this.characters.find(name) !== undefined);
    if (words.length < 5 || !words.slice(-2).every(isNumber) || namesTwo(this.options.splitWords(words)))
      return undefined;
    const shorter = this.options.splitWords(words.slice(0, -1));
    return namesTwo(shorter) ? [...shorter, words[words.length - 1]] : undefined;
  }

  /** The fifth cell counts only when an attack with dice lands, and is needed then. */
  private damageOf(
    attack: Attack,
    cell: string | undefined,
    { number, text }: Row,
    findings: Findings,
  ): Pick<Attack, 'damage'> | undefined {
    const { dice } = this.party.characters[attack.attacker].signatureMove;
    if (!dice || resultOf(attack, this.party.characters) !== 'landed') {
      if (cell !== undefined)
        findings.note(
          'damage cells that were skipped',
          number,
          () =>
            `In ${quote(text)}, the damage was skipped, since ${dice ? 'the attack does not land' : 'the move has no dice'}.`,
        );
      return undefined;
    }
    const [least, most] = damageRange(dice);
    const range = `what ${writeDice(dice)} came to, ${least} to ${most}`;
    if (cell === undefined)
      return findings.problem(
        number,
        () => `${quote(text)} lands, and has no damage. Add a fifth cell with ${range}.`,
      );
    const damage = numberIn(cell);
    if (isNumber(cell) && (damage > most || damage < least))
      findings.problem(number, () => `In ${quote(text)}, the damage is ${damage}. Write ${range}.`);
    return { damage };
  }

  /** A row as a rolled session writes it, where quotes are part of the names and not a spreadsheet's. */
  private exactCells(row: Row): string[] | undefined {
    const { text } = row;
    if ('cells' in row || !text.includes('"')) return undefined;
    const cells = text.split('\t', ATTACK_WITH_DAMAGE.columns.length + 1);
    const isNumbers = this.party.isEncounter ? /^-?\d{1,7}(,\d{1,7})?$/ : /^\d\d?$/;
    if (!isNumbers.test(cells.slice(3).join())) return undefined;
    const found = [this.characters.find(cells[0]), this.moves.find(cells[1]), this.characters.find(cells[2])];
    return found.includes(undefined) ? undefined : cells;
  }

  private character(name: string, role: string, row: Row, findings: Findings): number | undefined {
    const position = this.characters.find(name);
    if (position === undefined && name !== '') {
      const fix = 'Use a name from the characters file.';
      findings.problem(
        row.number,
        () => `The ${role} ${quote(name)} is unknown.${this.characters.suggest(name)} ${fix}`,
      );
    }
    return position;
  }
}

function readRows(
  file: DecodedFile,
  strict: boolean,
  findings: Findings,
  isAttack: (line: Line) => boolean,
): Row[] | undefined {
  const { lines } = file;
  if (!lines) return undefined;
  const content = contentOf(lines, [ATTACK.table]);
  const opening = Math.max(0, firstOpening(content, ATTACK));
  // Attacks above a stray number are no title, and must not vanish as one.
  const titleLength = content.slice(0, opening).some(isAttack) ? 0 : opening;
  noteTitles(content.slice(0, titleLength), findings);
  return readSection(
    content.slice(titleLength),
    { layout: ATTACK, strict, fallbackLine: lines[0].number },
    findings,
  );
}

/** Reads and validates session.txt against its party. It never throws on bad input. */
export function readAttacks(
  file: DecodedFile,
  party: Party,
  { strict = false }: { strict?: boolean } = {},
): Reading<Attack[]> {
  const findings = file.newFindings();
  const reader = new AttackReader(party, strict);
  const rows = readRows(file, strict, findings, (line) => reader.read(line, new Findings('')) !== undefined);

  const hp = startingHitPoints(party.characters);
  const attacks: Attack[] = [];
  for (const row of rows ?? []) {
    const attack = reader.read(row, findings);
    if (!attack) continue;
    attacks.push(attack);
    const { oddity } = resolveAttack(attack, party.characters, hp);
    if (oddity)
      findings.note(
        `attacks ${oddity}`,
        row.number,
        () => `${quote(row.text)} is an attack ${oddity}. It still counts.`,
      );
  }
  return findings.conclude(attacks);
}

/** Checks what can be checked of session.txt without its party, and counts the attacks. */
export function countAttacks(file: DecodedFile, strict: boolean): Reading<number> {
  const findings = file.newFindings();
  const rows = readRows(file, strict, findings, () => false) ?? [];
  const splitWords = (words: string[]): string[] => [...words.slice(0, 3), words[words.length - 1]];
  for (const row of rows)
    if (!hasDamageCell(row, strict)) readCells(row, { layout: ATTACK, strict, splitWords }, findings);
  return findings.conclude(rows.length);
}
