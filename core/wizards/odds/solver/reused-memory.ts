/**
 * Memory that is handed out again and again, because a request solves table after table, faster than they would be collected.
 * Only the latest array from it may be in use, and it is not cleared. Held weakly, it goes when the request is over.
 */
export function reusedMemory(): (length: number) => Float64Array {
  let kept: WeakRef<Float64Array> | undefined;
  return (length) => {
    const memory = kept?.deref();
    if (memory && memory.length >= length) return memory.subarray(0, length);
    // Room to spare, since the next table is often a little larger. Pages that are never touched cost nothing.
    const larger = new Float64Array(Math.ceil(1.25 * length));
    kept = new WeakRef(larger);
    return larger.subarray(0, length);
  };
}
