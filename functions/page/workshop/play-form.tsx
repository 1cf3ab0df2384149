import type { JSX } from 'preact';
import { freshSeed } from '../../../core/api/library.js';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import {
  DEFAULT_FORMAT,
  FORMAT_NAMES,
  type FormatName,
  FORMATS,
} from '../../../core/wizards/tournament/formats/formats.js';
import type { RuledText } from './jobs.js';
import { useTabState } from './use-tab-state.js';

/** One press of Play. */
export interface GameRequest extends RuledText {
  /** Random. The stored result's link is worked out from it. */
  key: string;
  seed: string;
  format: FormatName;
}

interface PlayFormProps extends RuledText {
  isFight: boolean;
  onPlay: (request: GameRequest) => void;
}

export function PlayForm({ text, rules, isFight, onPlay }: PlayFormProps): JSX.Element {
  const [seed, setSeed] = useTabState('seed', '');
  const [format, setFormat] = useTabState<FormatName>('format', DEFAULT_FORMAT);
  const play = (event: SubmitEvent): void => {
    event.preventDefault();
    onPlay({ text, rules, format, seed: seed || freshSeed(), key: freshSeed() + freshSeed() });
  };
  return (
    <form class="controls" onSubmit={play}>
      <button class="main play">Play</button>
      {!isFight && (
        <label>
          Format
          <select
            value={format}
            onChange={({ currentTarget }) => setFormat(FORMAT_NAMES[currentTarget.selectedIndex])}
          >
            {FORMAT_NAMES.map((name) => (
              <option value={name}>{FORMATS[name].label}</option>
            ))}
          </select>
        </label>
      )}
      <label>
        Seed
        <input
          type="text"
          maxLength={MAX_TEXT_LENGTH}
          placeholder="Random"
          title="The same text and seed always give the same game"
          autocomplete="off"
          autocapitalize="off"
          value={seed}
          onInput={({ currentTarget }) => setSeed(currentTarget.value)}
        />
      </label>
    </form>
  );
}
