import type { ComponentChildren, JSX } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Chart } from '../../../core/chart/chart.js';
import { count, withCommas } from '../../../core/text/words.js';
import type { Address } from './address.js';
import { ChartView } from './chart-view.js';
import { Page } from './context.js';
import { CopyLink, Folded, Link, LongList } from './parts.js';
import { type RoundLine, RoundLines } from './round-lines.js';

/** Play stays on a round for as long as it takes to read. */
const READING_MS = { least: 700, perLine: 450, most: 12_000 };

/** A hidden element has no height, and so is not. */
function isInSight(element: Element | null): boolean {
  const { top = 0, bottom = 0 } = element?.getBoundingClientRect() ?? {};
  return bottom > 0 && top < innerHeight;
}

interface PlayerProps {
  /** From 1. A session has none. */
  battle?: number;
  /** Round 0 is the start. */
  round: number;
  rounds: number;
  /** A position whose lines are shown first. */
  about?: number;
  linesOf: (round: number) => RoundLine[];
  stage: ComponentChildren;
  charts: { chart: Chart; height: number }[];
  /** Where Next leads from the last round. */
  sequel?: { label: string; to: Address };
  children?: ComponentChildren;
}

/** The controls that step through a battle or a session, and the round that they are at. */
export function ReplayPlayer({
  battle,
  round,
  rounds,
  about,
  linesOf,
  stage,
  charts,
  sequel,
  children,
}: PlayerProps): JSX.Element {
  const { navigation } = useContext(Page);
  const node = useRef<HTMLDivElement>(null);
  /** The address that Play last moved to. Any other move ends it. */
  const [playing, setPlaying] = useState<Address>();
  const isPlaying = playing !== undefined && playing === navigation?.address && round < rounds;
  const lines = linesOf(round);
  const addressOf = (one: number): Address => ({
    battle,
    round: one,
    about: about === undefined ? about : about + 1,
  });
  const show = (wanted: number): Address => {
    const address = addressOf(Math.max(0, Math.min(rounds, wanted)));
    navigation?.replace(address);
    return address;
  };
  const step = (by: number): void => {
    if (by > 0 && round === rounds && sequel) navigation?.replace(sequel.to);
    else show(round + by);
  };

  useLayoutEffect(() => {
    const wait = Math.min(READING_MS.most, READING_MS.least + READING_MS.perLine * lines.length);
    const timer = isPlaying ? setTimeout(() => setPlaying(show(round + 1)), wait) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, round]);

  // Left and right step the replay while it is in sight, unless the focused thing has its own use for them.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const by = Number(event.key === 'ArrowRight') - Number(event.key === 'ArrowLeft');
      const isInField = event.target instanceof Element && event.target.matches('input, select');
      if (by === 0 || event.altKey || event.ctrlKey || event.metaKey || isInField || !isInSight(node.current))
        return;
      event.preventDefault();
      step(by);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const own = about === undefined ? [] : lines.filter((line) => line.about?.includes(about));
  const isAtEnd = round === rounds;
  return (
    <div ref={node}>
      <div class="controls player">
        <button type="button" aria-disabled={round === 0} onClick={() => step(-1)}>
          ◀ Back
        </button>
        <button
          type="button"
          class="main"
          onClick={() => setPlaying(isPlaying ? undefined : show(isAtEnd ? 0 : round + 1))}
        >
          {isPlaying ? 'Pause' : 'Play'}
        </button>
        <button type="button" aria-disabled={isAtEnd && !sequel} onClick={() => step(1)}>
          {isAtEnd && sequel ? sequel.label : 'Next'} ▶
        </button>
        <input
          type="range"
          min={0}
          max={rounds}
          value={round}
          aria-label="Round"
          onInput={({ currentTarget }) => show(currentTarget.valueAsNumber)}
        />
      </div>
      <div class="columns">
        <div>
          {stage}
          <div class="now" aria-live="polite">
            <h3>
              {round === 0
                ? `The start, with ${count(rounds, 'round')} to come`
                : `Round ${withCommas(round)} of ${withCommas(rounds)}`}
            </h3>
            {own.length > 0 && own.length < lines.length && (
              <RoundLines kind="lines own" lines={own} first={40} />
            )}
            <RoundLines lines={lines} first={40} />
          </div>
        </div>
        <div>
          {charts.map((one) => (
            <ChartView {...one} round={round} onPick={show} />
          ))}
          {children}
        </div>
      </div>
      <CopyLink label="Copy a link to this round" to={addressOf(round)} />
      <Folded title="Every round">
        {() => (
          <LongList kind="log" items={Array.from({ length: rounds }, (_, index) => index + 1)} first={30}>
            {(one) => (
              <li>
                <Link to={addressOf(one)}>Round {withCommas(one)}</Link>
                <RoundLines kind={`lines round-${one}`} lines={linesOf(one)} first={12} />
              </li>
            )}
          </LongList>
        )}
      </Folded>
    </div>
  );
}

/** The last address that pointed at the replay, within what there is. The replay stays there while something else is shown. */
export function useReplayAddress(within: (wanted: Address) => Address): {
  shown: Address;
  isAsked: boolean;
  missingBattle?: number;
} {
  const { navigation } = useContext(Page);
  const address = navigation?.address ?? {};
  const isAsked = address.who === undefined && (address.battle ?? address.round) !== undefined;
  const last = useRef<{ shown: Address; missingBattle?: number }>({ shown: within({}) });
  if (isAsked && address !== last.current.shown) {
    const shown = within(address);
    last.current = {
      shown,
      missingBattle:
        address.battle !== undefined && shown.battle !== address.battle ? address.battle : undefined,
    };
  }
  const { shown } = last.current;
  const isOutside =
    isAsked &&
    (['battle', 'round'] as const).some(
      (part) => address[part] !== undefined && address[part] !== shown[part],
    );
  useLayoutEffect(() => {
    if (isOutside) queueMicrotask(() => navigation?.replace(shown));
  }, [isOutside]);
  return { ...last.current, isAsked };
}
