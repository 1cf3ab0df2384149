import type { JSX } from 'preact';

interface StepperProps {
  /** Shown above the value. */
  label: string;
  /** Whose it is, for those who cannot see where it stands. */
  owner: string;
  /** Several are shown as a range. */
  values: number[];
  least: number;
  most: number;
  onStep: (by: number) => void;
}

export function Stepper({ label, owner, values, least, most, onStep }: StepperProps): JSX.Element {
  const range = new Set([Math.min(...values), Math.max(...values)]);
  const button = (by: number, sign: string, verb: string): JSX.Element => {
    const isBarred = values.every((value) => value + by < least || value + by > most);
    return (
      <button
        type="button"
        aria-label={`${verb} ${label} of ${owner}`}
        aria-disabled={isBarred}
        onClick={() => isBarred || onStep(by)}
      >
        {sign}
      </button>
    );
  };
  return (
    <div class="stepper">
      {button(-1, '−', 'Lower')}
      <span>
        <small>{label}</small> <b>{[...range].join('–')}</b>
      </span>
      {button(1, '+', 'Raise')}
    </div>
  );
}

/** After a removal the next row slides under the thumb, so a second tap this soon is taken for a slip. */
const DOUBLE_TAP_MS = 400;
let lastRemovedAt = -Infinity;

export function RemoveButton({ name, onRemove }: { name: string; onRemove: () => void }): JSX.Element {
  const remove = ({ timeStamp }: MouseEvent): void => {
    if (timeStamp - lastRemovedAt < DOUBLE_TAP_MS) return;
    lastRemovedAt = timeStamp;
    onRemove();
  };
  return (
    <button type="button" class="remove" aria-label={`Remove ${name}`} onClick={remove}>
      ✕
    </button>
  );
}
