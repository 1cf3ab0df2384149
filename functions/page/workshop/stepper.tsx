import type { JSX } from 'preact';

interface StepperProps {
  /** Shown above the value. */
  label: string;
  /** Whose it is, for those who cannot see where it stands. */
  owner: string;
  value: number;
  least: number;
  most: number;
  onStep: (by: number) => void;
}

export function Stepper({ label, owner, value, least, most, onStep }: StepperProps): JSX.Element {
  const button = (by: number, sign: string, verb: string): JSX.Element => {
    const isBarred = value + by < least || value + by > most;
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
        <small>{label}</small> <b>{value}</b>
      </span>
      {button(1, '+', 'Raise')}
    </div>
  );
}

export function RemoveButton({ name, onRemove }: { name: string; onRemove: () => void }): JSX.Element {
  return (
    <button type="button" class="remove" aria-label={`Remove ${name}`} onClick={onRemove}>
      ✕
    </button>
  );
}
