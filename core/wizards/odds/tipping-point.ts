// Advice looks for the step, of one stat, at which the lead changes hands. Each try is a whole solve, so it tries few:
// the lead grows smoothly, and a straight line through two tries points at the answer, or close to it.

export interface Outlook {
  /** The underdog's chance less the other's. */
  lead: number;
  draw: number;
}

/** Undefined ends the search. */
type OutlookAt = (step: number) => Outlook | undefined;

interface Try {
  step: number;
  lead: number;
}

/** Gaps that differ by less than the solver's error are equal. */
export const SAME = 2e-9;
/** From a nearly flat line the guess is far too long, and more hit points cost more to solve. */
const MOST_GROWTH = 4;
/** If this many lines have not found it, the lead is not smooth, and doubling and halving are surer. */
const MOST_GUESSES = 3;
const COMMON_DRAW = 0.01;

function whereLevel(near: Try, far: Try): number {
  if (far.lead <= near.lead) return Infinity;
  return Math.ceil(near.step - (near.lead * (far.step - near.step)) / (far.lead - near.lead));
}

const within = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

function seek(leadNow: number, reach: number, at: OutlookAt, mostGuesses: number): void {
  const tryStep = (step: number): Try | undefined => {
    const outlook = at(step);
    return outlook && { step, lead: outlook.lead };
  };
  const now = { step: 0, lead: leadNow };

  let tooSmall = now;
  let enough = tryStep(1);
  for (let guesses = 0; enough && enough.lead < 0 && enough.step < reach; guesses++) {
    const wanted = guesses < mostGuesses ? whereLevel(tooSmall, enough) : 2 * enough.step;
    const step = within(wanted, enough.step + 1, Math.min(reach, MOST_GROWTH * enough.step));
    tooSmall = enough;
    enough = tryStep(step);
  }
  if (!enough) return;

  const changesHands = enough.lead >= 0;
  const target = Math.min(0, enough.lead - SAME);
  if (!changesHands) tooSmall = now;
  for (let guesses = 0; enough.step - tooSmall.step > 1; guesses++) {
    const step: number =
      changesHands && guesses < mostGuesses
        ? within(whereLevel(tooSmall, enough), tooSmall.step + 1, enough.step - 1)
        : Math.floor((tooSmall.step + enough.step) / 2);
    const tried = tryStep(step);
    if (!tried) return;
    if (tried.lead >= target) enough = tried;
    else tooSmall = tried;
  }
}

/**
 * Tries steps from 1 to `reach`, until it has tried those on both sides of the change of lead. If there is none, it finds
 * the smallest step that does as well as the largest.
 */
export function seekTippingPoint(now: Outlook, reach: number, at: OutlookAt): void {
  let mostDrawn = now.draw;
  const whileDrawsAreRare: OutlookAt = (step) => {
    const outlook = mostDrawn < COMMON_DRAW ? at(step) : undefined;
    mostDrawn = Math.max(mostDrawn, outlook?.draw ?? 0);
    return outlook;
  };
  seek(now.lead, reach, whileDrawsAreRare, MOST_GUESSES);
  // With many draws the most even step may lie well away from the change of lead, so tries that are spread out do better.
  if (mostDrawn >= COMMON_DRAW) seek(now.lead, reach, at, 0);
}
