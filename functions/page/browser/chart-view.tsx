import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Chart } from '../../../core/chart/chart.js';
import { drawChart } from '../../../core/chart/svg.js';
import { useWidth } from './context.js';
import { keepingInPlace } from './parts.js';

interface ChartProps {
  chart: Chart;
  height: number;
  /** With these, it has a cursor on that round, and a tap picks another. */
  round?: number;
  onPick?: (round: number) => void;
}

/** A chart at the width of its box, so that its text is never scaled. */
export function ChartView({ chart, height, round, onPick }: ChartProps): JSX.Element {
  const [box, width] = useWidth<HTMLDivElement>();
  const drawing = useMemo(
    () => (width > 0 ? drawChart(chart, { width, height }) : undefined),
    [chart, width, height],
  );
  return (
    <div
      ref={box}
      class="chart"
      role="img"
      aria-label={`${chart.measure} by round. The text around it gives the figures.`}
      style={{ height: `${height}px` }}
      onClick={({ clientX, currentTarget }) => {
        const picked = drawing?.roundAt(clientX - currentTarget.getBoundingClientRect().left);
        if (picked !== undefined) keepingInPlace(currentTarget, () => onPick?.(picked));
      }}
    >
      {/* Safe as markup: a chart is made of numbers only. */}
      <div dangerouslySetInnerHTML={{ __html: drawing?.svg ?? '' }} />
      {drawing && round !== undefined && (
        <div class="cursor" style={{ left: `${drawing.xOf(round) - 1}px` }} />
      )}
    </div>
  );
}
