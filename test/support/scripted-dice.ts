/** Dice that show what they are told to, and throw on the wrong die or one roll too many. */
export function scriptedDice(...script) {
  return {
    roll(sides) {
      const next = script.shift();
      if (next?.sides !== sides)
        throw new Error(`Rolled a d${sides}, but the script has ${JSON.stringify(next)}`);
      return next.shows;
    },
    unused: () => script,
  };
}

export const die = (sides, shows) => ({ sides, shows });
export const d100 = (shows) => die(100, shows);
export const A_FIRST = die(2, 1);
export const B_FIRST = die(2, 2);

/** An attack throws its d10 and its damage die as one roll. */
export const attackDice = (d10, sides, shows) => die(10 * sides, 10 * (shows - 1) + d10);
export const missileDice = (d10, d5) => attackDice(d10, 5, d5);
