import type { JSX } from 'preact';
import type { ChanceBar, Section } from '../../../core/text/report.js';
import { Folded } from './parts.js';

function ChanceBars({ bars }: { bars: ChanceBar[] }): JSX.Element {
  return (
    <ul class="chances">
      {bars.map(({ label, text, chance, isGood }) => (
        <li>
          <bdi>{label}</bdi> <b>{text}</b>
          <div class="bar" aria-hidden="true">
            <div class={isGood ? 'good' : 'bad'} style={{ width: `${Math.max(1, 100 * chance)}%` }} />
          </div>
        </li>
      ))}
    </ul>
  );
}

/** The sections of a report, as the terminal prints them. */
export function ReportView({ sections }: { sections: Section[] }): JSX.Element {
  return (
    <div class="report">
      {sections.map(({ title, entries, bars, isSmallPrint }) => (
        <div class={isSmallPrint ? 'quiet' : ''}>
          <h3>{title}</h3>
          {bars && <ChanceBars bars={bars} />}
          {entries.map(([heading, ...details]) => (
            <p>
              {heading}
              {details.map((detail) => (
                <span class="quiet">{detail}</span>
              ))}
            </p>
          ))}
        </div>
      ))}
    </div>
  );
}

/** A fight's odds, for its page and the workshop. If they lead with bars, the rest is folded. */
export function FightOddsView({ sections }: { sections: Section[] }): JSX.Element {
  const [first, ...others] = sections;
  if (!first.bars) return <ReportView sections={sections} />;
  return (
    <>
      <ReportView sections={[first]} />
      <Folded title="Tactics, risks, and what is left out">{() => <ReportView sections={others} />}</Folded>
    </>
  );
}
