import type { Chart } from '../../../core/chart/chart.js';
import { paint } from '../../../core/chart/palette.js';
import { withCommas } from '../../../core/text/words.js';
import { hashOf, showAddress } from './address.js';
import { ChartView } from './chart-view.js';
import { button, element, scrollBox } from './dom.js';

export interface Gauge {
  name: string;
  /** From 0 to 1. */
  fill: number;
  facts: string[];
}

/** A battle or a session, to be stepped through. Rounds count from 1. */
export interface Reel {
  battle?: number;
  rounds: number;
  chart: Chart;
  chartHeight: number;
  linesOf(round: number): string[];
  gaugesAfter(round: number): Gauge[];
}

const PLAY_INTERVAL_MS = 1200;
/** The log holds only the rounds around the current one, so that 10,000 cost no more than these. */
const LOGGED_ROUNDS = 60;
const MAX_LOGGED_LINES = 3000;

const paragraphs = (lines: string[]): HTMLElement[] => lines.map((line) => element('p', {}, line));

function gauge({ name, fill, facts }: Gauge, position: number): HTMLElement {
  const bar = element('div');
  bar.style.width = `${100 * Math.max(0, fill)}%`;
  bar.style.background = paint(position).colour;
  const track = element('div', { class: 'bar' }, bar);
  // The bar's colour is the chart's legend, so it must show when the bar is empty too.
  track.style.borderLeft = `0.5rem solid ${paint(position).colour}`;
  return element(
    'li',
    { class: 'gauge' },
    element('b', {}, name),
    track,
    facts.map((fact) => element('span', {}, fact)),
  );
}

/** The charts and log of one reel, with the controls that step through it. */
export class Player {
  readonly node: HTMLElement;
  private readonly charts: ChartView[] = [];
  private readonly chartBox = element('div', { class: 'charts' });
  private readonly gauges = element('ul');
  private readonly now = element('div', { class: 'now', 'aria-live': 'polite' });
  private readonly log = scrollBox('Log', 'log');
  private readonly slider: HTMLInputElement;
  private readonly back = button('◀ Back', () => this.pick(this.round - 1));
  private readonly next = button('Next ▶', () => this.pick(this.round + 1));
  private readonly play = button('Play', () => (this.timer ? this.pause() : this.start()), { class: 'main' });
  private logged = { first: 0, last: -1 };
  private timer: ReturnType<typeof setInterval> | undefined;
  private round = 1;

  constructor(private readonly reel: Reel) {
    this.slider = element('input', {
      type: 'range',
      min: '1',
      max: String(reel.rounds),
      'aria-label': 'Round',
    });
    this.slider.addEventListener('input', () => this.pick(this.slider.valueAsNumber));
    this.addChart(reel.chart, reel.chartHeight);
    this.node = element(
      'div',
      {},
      element('div', { class: 'controls' }, this.back, this.play, this.next, this.slider),
      this.now,
      scrollBox('Hit points', 'gauges', this.gauges),
      element('div', { class: 'columns' }, this.log, this.chartBox),
    );
  }

  addChart(chart: Chart, height: number): void {
    const view = new ChartView(chart, height, (round) => this.pick(round));
    this.charts.push(view);
    this.chartBox.append(view.node);
  }

  /** Shows a round, or the current one again. */
  show(wanted = this.round): void {
    const { reel } = this;
    const round = (this.round = Math.max(1, Math.min(reel.rounds, wanted)));
    this.slider.value = String(round);
    this.back.setAttribute('aria-disabled', String(round === 1));
    this.next.setAttribute('aria-disabled', String(round === reel.rounds));
    this.gauges.replaceChildren(
      ...reel.gaugesAfter(round).map((one, line) => gauge(one, reel.chart.paints?.[line] ?? line)),
    );
    const title = element('h3', {}, `Round ${withCommas(round)} of ${withCommas(reel.rounds)}`);
    this.now.replaceChildren(title, ...paragraphs(reel.linesOf(round)));
    for (const chart of this.charts) chart.show(round);
    this.showInLog(round);
  }

  /** A user's choice of round, which also stops playing. */
  pick(round: number): void {
    this.pause();
    this.goTo(round);
  }

  step(by: number): void {
    this.pick(this.round + by);
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.play.textContent = 'Play';
  }

  dispose(): void {
    this.pause();
    for (const chart of this.charts) chart.dispose();
  }

  private goTo(round: number): void {
    this.show(round);
    showAddress({ battle: this.reel.battle, round: this.round });
  }

  private start(): void {
    if (this.round === this.reel.rounds) this.goTo(1);
    this.play.textContent = 'Pause';
    this.timer = setInterval(() => {
      this.goTo(this.round + 1);
      if (this.round === this.reel.rounds) this.pause();
    }, PLAY_INTERVAL_MS);
  }

  private showInLog(round: number): void {
    if (round < this.logged.first || round > this.logged.last) this.fillLog(round);
    this.log.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const entry = this.log.querySelectorAll('li')[round - this.logged.first];
    entry.setAttribute('aria-current', 'true');
    this.log.scrollTop = entry.offsetTop;
  }

  private fillLog(round: number): void {
    const { reel } = this;
    const span = Math.min(LOGGED_ROUNDS, Math.ceil(MAX_LOGGED_LINES / reel.linesOf(round).length));
    const first = Math.max(1, Math.min(round - Math.floor(span / 2), reel.rounds - span + 1));
    const last = Math.min(reel.rounds, first + span - 1);
    this.logged = { first, last };
    const link = (to: number, text: string): HTMLElement =>
      element('a', { href: hashOf({ battle: reel.battle, round: to }) }, text);
    const entries = Array.from({ length: last - first + 1 }, (_, index) =>
      element(
        'li',
        {},
        link(first + index, `Round ${first + index}`),
        paragraphs(reel.linesOf(first + index)),
      ),
    );
    const earlier = first > 1 ? [link(first - 1, 'Earlier rounds')] : [];
    const later = last < reel.rounds ? [link(last + 1, 'Later rounds')] : [];
    this.log.replaceChildren(...earlier, element('ol', {}, entries), ...later);
  }
}

/** Left and right step whichever player is current, unless the focused thing has its own use for them. */
export function stepWithArrowKeys(current: () => Player | undefined, signal: AbortSignal): void {
  const step = (event: KeyboardEvent): void => {
    const by = Number(event.key === 'ArrowRight') - Number(event.key === 'ArrowLeft');
    const focused = event.target instanceof Element ? event.target : document.body;
    const scrollsSideways = focused.matches('.scroll') && focused.scrollWidth > focused.clientWidth;
    if (
      by === 0 ||
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      focused.matches('input, select') ||
      scrollsSideways
    )
      return;
    event.preventDefault();
    current()?.step(by);
  };
  addEventListener('keydown', step, { signal });
}
