import { ticks } from 'd3-array';

/** A straight mapping from values to pixels. d3-scale would add 27 kB to every page for it. */
export class Scale {
  constructor(
    private readonly values: readonly [least: number, most: number],
    private readonly pixels: readonly [atLeast: number, atMost: number],
  ) {}

  pixelOf(value: number): number {
    return interpolate(value, this.values, this.pixels);
  }

  valueAt(pixel: number): number {
    return interpolate(pixel, this.pixels, this.values);
  }

  /** About `wanted` whole values to label, a step of 1, 2 or 5 times a power of ten apart. */
  ticks(wanted: number): number[] {
    const [least, most] = this.values;
    return ticks(least, most, Math.max(1, Math.min(wanted, most - least)));
  }
}

function interpolate(at: number, from: readonly [number, number], to: readonly [number, number]): number {
  return to[0] + ((at - from[0]) / (from[1] - from[0])) * (to[1] - to[0]);
}
