export const quantile = (values, fraction) =>
  values.toSorted((x, y) => x - y)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
export const median = (values) => quantile(values, 0.5);

export const figure = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** The median, then the range. */
export const spread = (values) =>
  `${figure(median(values))} (${figure(Math.min(...values))} to ${figure(Math.max(...values))})`;

export async function milliseconds(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

export function printTable(title, rows) {
  const headings = Object.keys(rows[0]);
  const lines = [headings, headings.map(() => '---'), ...rows.map(Object.values)];
  console.log(`\n## ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}
