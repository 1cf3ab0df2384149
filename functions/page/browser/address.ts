/** What the page's address points at. All count from 1, and round 0 is the start. */
export interface Address {
  battle?: number;
  round?: number;
  /** A wizard or a character, by its position in the file. */
  who?: number;
}

export function hashOf({ battle, round, who }: Address): string {
  const parts = Object.entries({ battle, round, who }).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${value}`],
  );
  return `#${parts.join('&')}`;
}

/** Whatever follows a number is ignored, since a link that is pasted into a sentence takes its full stop along. */
export function addressIn(hash: string): Address {
  const whole = (name: string): number | undefined => {
    const digits = new RegExp(`[#&]${name}=(\\d{1,9})`).exec(hash)?.[1];
    return digits === undefined ? undefined : Number(digits);
  };
  return { battle: whole('battle'), round: whole('round'), who: whole('who') };
}
