import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { freshSeed } from '../../../core/api/library.js';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import { DEFAULT_FORMAT, FORMAT_NAMES, FORMATS } from '../../../core/wizards/tournament/formats/formats.js';
import { Panel } from '../browser/parts.js';
import { useWork } from '../browser/use-work.js';
import { workPool, WORKSHOP_JOBS } from './jobs.js';
import { Playthrough } from './playthrough.js';

/** A game that has begun goes on, whatever is typed meanwhile. */
export function PlayPanel({ text, isParty }: { text: string; isParty: boolean }): JSX.Element {
  const [request, ask] = useState<Parameters<typeof WORKSHOP_JOBS.play>[0]>();
  const { isWorking, value: played } = useWork(request, (input, signal) =>
    workPool.run('play', [input], signal),
  );
  const game = useMemo(() => played?.ok && <Playthrough record={played.value} />, [played]);

  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [seed, format] = ['seed', 'format'].map((name) => form.get(name) as string | null);
    ask({
      text,
      seed: seed || freshSeed(),
      format: FORMAT_NAMES.find((name) => name === format) ?? DEFAULT_FORMAT,
    });
  };
  const status = (): string => {
    if (isWorking) return 'Rolling the dice…';
    if (request && !played) return 'The game could not be played. Reload the page, and try again.';
    return played?.ok === false ? `It cannot be played. ${played.problems[0].message}` : '';
  };
  return (
    <Panel title="Play">
      <form class="controls" onSubmit={start}>
        <label>
          Seed
          <input
            name="seed"
            type="text"
            maxLength={MAX_TEXT_LENGTH}
            placeholder="Random"
            autocomplete="off"
            autocapitalize="off"
          />
        </label>
        {!isParty && (
          <label>
            Format
            <select name="format">
              {FORMAT_NAMES.map((name) => (
                <option value={name}>{FORMATS[name].label}</option>
              ))}
            </select>
          </label>
        )}
        <button class={game ? '' : 'main'}>Play</button>
      </form>
      <p role="status">{status()}</p>
      {game && request?.text !== text && (
        <p class="notice">This game uses your earlier text. Press Play for a new one.</p>
      )}
      {game}
    </Panel>
  );
}
