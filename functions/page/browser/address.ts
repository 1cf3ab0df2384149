/** What the page's address points at. All count from 1, and round 0 is the start. */
export interface Address {
  battle?: number;
  round?: number;
  /** A wizard or a character, by its position in the file. */
  who?: number;
  team?: number;
  /** In a round, whose part in it is shown first. */
  about?: number;
  /** A wizard whose last match in the bracket is shown. */
  path?: number;
}

const PARTS = ['battle', 'round', 'who', 'team', 'about', 'path'] as const;

export function hashOf(address: Address): string {
  const parts = PARTS.flatMap((name) => (address[name] === undefined ? [] : [`${name}=${address[name]}`]));
  return `#${parts.join('&')}`;
}

/** Whatever follows a number is ignored, since a link that is pasted into a sentence takes its full stop along. */
export function addressIn(hash: string): Address {
  const whole = (name: string): number | undefined => {
    const digits = new RegExp(`[#&]${name}=(\\d{1,9})`).exec(hash)?.[1];
    return digits === undefined ? undefined : Number(digits);
  };
  return Object.fromEntries(PARTS.map((name) => [name, whole(name)]));
}
