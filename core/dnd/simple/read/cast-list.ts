import { noteHealingMove } from '../../sheet/healing-moves.js';
import { doubtAboutSides } from '../../sheet/sides.js';
import { nameKey } from '../../../text/name-key.js';
import { Findings } from '../../../text/problems.js';
import { quote } from '../../../text/words.js';
import { type Character, D20, lands, type Move } from '../party.js';
import { MOVE } from './layouts.js';
import { NameIndex } from './name-index.js';

/** Gathers a file's moves and characters, and checks all that spans more than one row. */
export class CastList {
  readonly moves: Move[] = [];
  readonly characters: Character[] = [];
  private readonly lines = { move: new Map<string, number>(), character: new Map<string, number>() };
  private readonly characterLines: number[] = [];
  private readonly unreadMoves: string[] = [];
  private listed: NameIndex | undefined;

  constructor(readonly findings: Findings) {}

  /** The move list, once it is whole. */
  get moveIndex(): NameIndex {
    this.listed ??= new NameIndex(this.moves.map(({ name }) => name.slice(0, 1000)));
    return this.listed;
  }

  get hasMoveList(): boolean {
    return this.moves.length + this.unreadMoves.length > 0;
  }

  addMove(move: Move, line: number): void {
    this.checkName(move.name, 'move', line);
    this.moves.push(move);
  }

  /** For a row that has its problem already, so that whoever uses its move is not blamed too. */
  addUnreadMove(row: string): void {
    this.unreadMoves.push(nameKey(row.slice(0, 1000)));
  }

  /** Undefined, with a problem, if the list lacks it. */
  listedMove(name: string, line: number, fix = 'Add it to the moves, or use one of them.'): Move | undefined {
    const position = this.moveIndex.find(name);
    if (position !== undefined) return this.moves[position];
    const key = nameKey(name);
    if (this.unreadMoves.some((row) => row.includes(key)) || this.blameSpareCell(name)) return undefined;
    return this.findings.problem(
      line,
      () =>
        `The signature move ${quote(name)} is not in the move list.${this.moveIndex.suggest(name)} ${fix}`,
    );
  }

  /** A character with no move has its problem already, and only its name is checked. */
  addCharacter(
    { signatureMove, ...character }: Omit<Character, 'signatureMove'> & { signatureMove: Move | undefined },
    line: number,
  ): void {
    this.checkName(character.name, 'character', line);
    if (!signatureMove) return;
    if (this.characterLines.at(-1) !== line) noteHealingMove(signatureMove.name, line, this.findings);
    this.characters.push({ ...character, signatureMove });
    this.characterLines.push(line);
  }

  /** For a session that will be rolled. */
  noteDoubts(): void {
    const doubt = doubtAboutSides(this.characters);
    if (doubt && !this.findings.refused)
      this.findings.note('sides', this.characterLines[doubt.position], doubt.warning);
    const best = Math.max(...this.characters.map(({ bonus = 0 }) => bonus));
    this.characters.forEach(({ name, armorClass }, position) => {
      if (lands(D20 + best, armorClass)) return;
      const withBonus = best === 0 ? '' : `, even with the best bonus`;
      this.findings.note(
        `armor classes above ${D20 + best}`,
        this.characterLines[position],
        `No d20 reaches ${name}'s armor class of ${armorClass}${withBonus}.`,
      );
    });
  }

  /** "Mace, 6, 7" is read as a move called "Mace, 6,". When someone uses Mace, the fault is in that row. */
  private blameSpareCell(name: string): boolean {
    const key = nameKey(name);
    for (const [listed, line] of this.lines.move) {
      if (!listed.startsWith(key) || !/^ ?[,;]/.test(listed.slice(key.length))) continue;
      this.findings.problem(
        line,
        `The move ${quote(name)} has a cell too many. Write its name and one damage, like "${MOVE.example}".`,
      );
      this.unreadMoves.push(listed);
      return true;
    }
    return false;
  }

  private checkName(name: string, noun: 'move' | 'character', line: number): void {
    const earlier = this.lines[noun];
    const twin = earlier.get(nameKey(name));
    if (name.startsWith('#'))
      this.findings.problem(
        line,
        `The name ${quote(name)} starts with #, which marks a comment. Remove the #.`,
      );
    else if (twin !== undefined && name !== '')
      this.findings.problem(
        line,
        `A ${noun} on line ${twin} is already called ${quote(name)}. Rename one of them.`,
      );
    earlier.set(nameKey(name), twin ?? line);
  }
}
