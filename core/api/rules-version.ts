/** Raise it when a corrected rule changes what any seed gives. */
export const RULES_VERSION = 1;
