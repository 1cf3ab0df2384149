import type { Chart } from '../../../core/chart/chart.js';
import { paint } from '../../../core/chart/palette.js';
import { count, withCommas } from '../../../core/text/words.js';
import type { Address } from './address.js';
import { ChartView } from './chart-view.js';
import { button, copyLinkButton, element, folded, link, longList, type Portions, quietLine } from './dom.js';
import { Names } from './names.js';
import { PageNavigation } from './navigation.js';

export interface Gauge {
  position: number;
  /** Its place in the chart's palette. */
  paint: number;
  /** From 0 to 1. */
  fill: number;
  facts: string[];
}

export interface RoundLine {
  /** With marks for names. */
  text: string;
  standsOut?: boolean;
}

/** A battle or a session, to be stepped through. Rounds count from 1, and round 0 is the start. */
export interface Reel {
  battle?: number;
  rounds: number;
  chart: Chart;
  chartHeight: number;
  linesOf(round: number): RoundLine[];
  gaugesAfter(round: number): Gauge[];
  /** Said under the gauges. */
  remarkAfter?(round: number): string | undefined;
}

/** Play stays on a round for as long as it takes to read. */
const READING_MS = { least: 700, perLine: 450, most: 12_000 };

/** The controls that step through one reel, and the round that they are at, whole. */
export class ReplayPlayer {
  readonly node: HTMLElement;
  private readonly charts: ChartView[] = [];
  private readonly chartBox = element('div', { class: 'charts' });
  private readonly now = element('div', { class: 'now', 'aria-live': 'polite' });
  private readonly figures = element('div');
  private readonly slider: HTMLInputElement;
  private readonly back = button('◀ Back', () => this.step(-1));
  private readonly next = button('Next ▶', () => this.step(1));
  private readonly play = button('Play', () => (this.timer ? this.pause() : this.playOn()), {
    class: 'main',
  });
  /** How much of a long round, and of a large party, has been asked for. It holds from round to round. */
  private readonly shown = { lines: 40, gauges: 12 };
  private timer: ReturnType<typeof setTimeout> | undefined;
  private round = 0;

  constructor(
    private readonly reel: Reel,
    private readonly names: Names,
    private readonly navigation: PageNavigation,
  ) {
    this.slider = element('input', {
      type: 'range',
      min: '0',
      max: String(reel.rounds),
      'aria-label': 'Round',
    });
    this.slider.addEventListener('input', () => this.pick(this.slider.valueAsNumber));
    this.addChart(reel.chart, reel.chartHeight);
    const rounds = Array.from({ length: reel.rounds }, (_, index) => index + 1);
    const entry = (round: number): Node =>
      element(
        'li',
        {},
        link(this.addressOf(round), `Round ${withCommas(round)}`),
        this.lines(round, { first: 12 }),
      );
    this.node = element(
      'div',
      {},
      element('div', { class: 'controls' }, this.back, this.play, this.next, this.slider),
      element('div', { class: 'columns' }, element('div', {}, this.now, this.figures), this.chartBox),
      copyLinkButton('Copy a link to this round', () => this.addressOf(this.round)),
      folded('Every round', () => longList('log', rounds, entry, { first: 30 })),
    );
  }

  addChart(chart: Chart, height: number): void {
    const view = new ChartView(chart, height, (round) => this.pick(round));
    this.charts.push(view);
    this.chartBox.append(view.node);
  }

  /** Shows a round, or the current one again. Returns the one that it shows, which is the nearest that there is. */
  show(wanted = this.round): number {
    const { reel, shown } = this;
    const round = (this.round = Math.max(0, Math.min(reel.rounds, wanted)));
    this.slider.value = String(round);
    this.back.setAttribute('aria-disabled', String(round === 0));
    this.next.setAttribute('aria-disabled', String(round === reel.rounds));

    const title =
      round === 0
        ? `The start, with ${count(reel.rounds, 'round')} to come`
        : `Round ${withCommas(round)} of ${withCommas(reel.rounds)}`;
    this.now.replaceChildren(
      element('h3', {}, title),
      ...(round === 0
        ? []
        : this.lines(round, { first: shown.lines, onMore: (lines) => (shown.lines = lines) })),
    );
    const said = reel.remarkAfter?.(round);
    this.figures.replaceChildren(
      element('h4', {}, round === 0 ? 'Before round 1' : `After round ${withCommas(round)}`),
      ...longList('gauges', reel.gaugesAfter(round), (one) => this.gauge(one), {
        first: shown.gauges,
        onMore: (gauges) => (shown.gauges = gauges),
      }),
      ...(said ? [quietLine(said)] : []),
    );
    for (const chart of this.charts) chart.show(round);
    return round;
  }

  step(by: number): void {
    this.pick(this.round + by);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.play.textContent = 'Play';
  }

  dispose(): void {
    this.pause();
    for (const chart of this.charts) chart.dispose();
  }

  /** A user's choice of round, which also stops playing. */
  private pick(round: number): void {
    this.pause();
    this.navigation.note(this.addressOf(this.show(round)));
  }

  private playOn(): void {
    this.pick(this.round === this.reel.rounds ? 0 : this.round + 1);
    if (this.round === this.reel.rounds) return;
    const lines = this.round === 0 ? 0 : this.reel.linesOf(this.round).length;
    this.play.textContent = 'Pause';
    this.timer = setTimeout(
      () => this.playOn(),
      Math.min(READING_MS.most, READING_MS.least + READING_MS.perLine * lines),
    );
  }

  private addressOf(round: number): Address {
    return { battle: this.reel.battle, round };
  }

  private lines(round: number, portions: Portions): HTMLElement[] {
    const line = ({ text, standsOut }: RoundLine): Node =>
      element('li', { class: standsOut ? 'stands-out' : '' }, this.names.linked(text));
    return longList('lines', this.reel.linesOf(round), line, portions);
  }

  private gauge({ position, paint: place, fill, facts }: Gauge): HTMLElement {
    // The dot is the chart's legend, and shows also when the bar is empty.
    const [dot, bar] = [element('i', { class: 'dot' }), element('div')];
    dot.style.background = bar.style.background = paint(place).colour;
    bar.style.width = `${100 * Math.max(0, fill)}%`;
    return element(
      'li',
      { class: 'gauge' },
      element('b', {}, dot, this.names.link(position)),
      element('div', { class: 'bar' }, bar),
      facts.map((fact) => element('span', {}, fact)),
    );
  }
}

/** Left and right step the player that is in sight, unless the focused thing has its own use for them. */
export function stepWithArrowKeys(current: () => ReplayPlayer | undefined, signal: AbortSignal): void {
  const step = (event: KeyboardEvent): void => {
    const by = Number(event.key === 'ArrowRight') - Number(event.key === 'ArrowLeft');
    const isInField = event.target instanceof Element && event.target.matches('input, select');
    const player = current();
    if (by === 0 || event.altKey || event.ctrlKey || event.metaKey || isInField || !player?.node.offsetParent)
      return;
    event.preventDefault();
    player.step(by);
  };
  addEventListener('keydown', step, { signal });
}
