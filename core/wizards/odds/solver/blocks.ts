// The order in which states are visited. Damage only lowers hit points, so one sweep over the table would do. Healing leads
// back up, and makes cycles. So the table is cut into blocks, and only those with cycles are swept again and again.
import type { Side } from '../../duel/competitor.js';
import type { SideSpace } from './side-space.js';

type Levels = readonly [first: number, last: number];

/** Levels of both sides, and which pairs of acting spells. */
export interface Block {
  a: Levels;
  b: Levels;
  spells: readonly { a: number; b: number }[];
  hasCycles: boolean;
  /** In a block whose cycles all come from one side's healing, on one level of its foe: that side. */
  healer: Side | undefined;
}

/**
 * Every block is made here, and its lists are copied in one way. V8 throws away the compiled inner loop whenever it meets
 * an object or an array of a new shape, and a short command would spend most of its time before the loop was compiled again.
 */
export function newBlock(
  a: Levels,
  b: Levels,
  spells: Block['spells'],
  cycles: boolean,
  healer?: Side,
): Block {
  return { a: [a[0] | 0, a[1] | 0], b: [b[0] | 0, b[1] | 0], spells: [...spells], hasCycles: cycles, healer };
}

export function statesIn({ a, b, spells }: Block): number {
  return (a[1] - a[0] + 1) * (b[1] - b[0] + 1) * spells.length;
}

export function hasCycles(a: SideSpace, b: SideSpace): boolean {
  return [a, b].some((side) => side.healedLevels > 0 || side.hasIdleSpell);
}

export function wholeTable(a: SideSpace, b: SideSpace): Block {
  const spells = Array.from({ length: a.spellCount * b.spellCount }, (_, pair) => ({
    a: Math.floor(pair / b.spellCount),
    b: pair % b.spellCount,
  }));
  return newBlock([1, a.levels], [1, b.levels], spells, hasCycles(a, b));
}

const oneByOne = ([first, last]: Levels): Levels[] =>
  Array.from({ length: last - first + 1 }, (_, index) => [first + index, first + index]);

/** From the lowest hit points up, so that no turn leads to a later block. */
export function* blocksOf(a: SideSpace, b: SideSpace): Generator<Block> {
  const { spells: all } = wholeTable(a, b);
  const [lowA, lowB] = [a, b].map((side): Levels => [1, side.healedLevels]);
  const [highA, highB] = [a, b].map((side): Levels => [side.healedLevels + 1, side.levels]);
  // A spell that does no damage can come round again at any hit points.
  const idles = a.hasIdleSpell || b.hasIdleSpell;

  function* cut(
    rangesA: Levels[],
    rangesB: Levels[],
    comesBack: (spells: Block['spells'][number]) => boolean,
    healer?: Side,
  ): Generator<Block> {
    const kinds = [false, true].map((cycles) => ({
      spells: all.filter((spells) => (idles || comesBack(spells)) === cycles),
      hasCycles: cycles,
    }));
    for (const levelsA of rangesA)
      for (const levelsB of rangesB)
        for (const { spells, hasCycles: cycles } of kinds) {
          const block = newBlock(levelsA, levelsB, spells, cycles, cycles && !idles ? healer : undefined);
          if (statesIn(block) > 0) yield block;
        }
  }

  // A state can come round again only if each side that a spell is hurting can heal.
  yield* cut([lowA], [lowB], () => true);
  yield* cut([lowA], oneByOne(highB), (spells) => spells.a === 0, 0);
  yield* cut(oneByOne(highA), [lowB], (spells) => spells.b === 0, 1);
  yield* idles ? cut(oneByOne(highA), oneByOne(highB), () => true) : cut([highA], [highB], () => false);
}
