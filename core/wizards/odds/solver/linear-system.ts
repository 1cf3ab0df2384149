/**
 * Solves x = b + Mx for many b, where M holds chances of moving between states, and every state can be left for good.
 * Such a matrix can be factored as it stands, with no exchange of rows.
 */
export class LinearSystem {
  /** The factors of I - M, row by row: the lower one under the diagonal, and the upper one on and above it. */
  private readonly factors: Float64Array;
  /** For each row, the columns between which its numbers that are not 0 lie. Healing reaches only a few levels up, so most rows end early. */
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  /** `moves[to * size + from]` is M. It is overwritten. */
  constructor(
    moves: Float64Array,
    private readonly size: number,
  ) {
    this.factors = moves;
    const factors = this.factors;
    for (let at = 0; at < factors.length; at++) factors[at] = -factors[at];
    for (let row = 0; row < size; row++) {
      const own = row * size;
      factors[own + row] += 1;
      let start = 0;
      while (start < row && factors[own + start] === 0) start++;
      this.starts.push(start);
      for (let pivot = start; pivot < row; pivot++) {
        const above = pivot * size;
        const times = (factors[own + pivot] /= factors[above + pivot]);
        const end = times === 0 ? 0 : this.ends[pivot];
        for (let column = pivot + 1; column < end; column++)
          factors[(own + column) | 0] -= times * factors[(above + column) | 0];
      }
      let end = size;
      while (end > row + 1 && factors[own + end - 1] === 0) end--;
      this.ends.push(end);
    }
  }

  /** Turns b into x. */
  solve(vector: Float64Array): void {
    const { factors, size, starts, ends } = this;
    for (let row = 0, own = 0; row < size; row++, own += size) {
      let sum = vector[row];
      for (let column = starts[row]; column < row; column++)
        sum -= factors[(own + column) | 0] * vector[column];
      vector[row] = sum;
    }
    for (let row = size - 1, own = row * size; row >= 0; row--, own -= size) {
      let sum = vector[row];
      for (let column = row + 1, end = ends[row]; column < end; column++)
        sum -= factors[(own + column) | 0] * vector[column];
      vector[row] = sum / factors[own + row];
    }
  }
}
