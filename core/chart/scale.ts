/** A straight mapping from values to pixels. */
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
    const ideal = Math.max(1, (most - least) / Math.max(1, wanted));
    const power = 10 ** Math.floor(Math.log10(ideal));
    const misfit = (step: number): number => Math.abs(Math.log(step / ideal));
    const [step] = [1, 2, 5, 10].map((factor) => factor * power).sort((x, y) => misfit(x) - misfit(y));
    const first = Math.ceil(least / step);
    return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, index) => (first + index) * step);
  }
}

function interpolate(at: number, from: readonly [number, number], to: readonly [number, number]): number {
  return to[0] + ((at - from[0]) / (from[1] - from[0])) * (to[1] - to[0]);
}
