import type { Chart } from '../../../core/chart/chart.js';
import { drawChart, type Drawing } from '../../../core/chart/svg.js';
import { element } from './dom.js';

/** A chart at the width of its box, so that its text is never scaled, with a cursor on the current round. */
export class ChartView {
  readonly node: HTMLElement;
  private readonly picture = element('div');
  private readonly cursor = element('div', { class: 'cursor' });
  private readonly resizes: ResizeObserver;
  private drawing: Drawing | undefined;
  private width = 0;
  private round = 0;

  constructor(chart: Chart, height: number, onPick?: (round: number) => void) {
    const label = `${chart.measure} by round. The text around it gives the figures.`;
    this.cursor.hidden = !onPick;
    this.node = element(
      'div',
      { class: 'chart', role: 'img', 'aria-label': label },
      this.picture,
      this.cursor,
    );
    this.node.style.height = `${height}px`;
    this.node.addEventListener('click', ({ clientX }) => {
      if (this.drawing) onPick?.(this.drawing.roundAt(clientX - this.node.getBoundingClientRect().left));
    });
    this.resizes = new ResizeObserver(() => {
      const width = this.node.clientWidth;
      if (width === 0 || width === this.width) return;
      this.width = width;
      this.drawing = drawChart(chart, { width, height });
      // Safe as markup: a chart is made of numbers only.
      this.picture.innerHTML = this.drawing.svg;
      this.show(this.round);
    });
    this.resizes.observe(this.node);
  }

  dispose(): void {
    this.resizes.disconnect();
  }

  show(round: number): void {
    this.round = round;
    this.cursor.style.left = `${(this.drawing?.xOf(round) ?? 0) - 1}px`;
  }
}
