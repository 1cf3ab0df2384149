import type { Address } from './address.js';
import { ChartView } from './chart-view.js';
import type { Child } from './dom.js';
import { Names } from './names.js';
import { PageNavigation } from './navigation.js';

/** What every part of a game's page works with. */
export interface PageTools {
  names: Names;
  navigation: PageNavigation;
  /** Says when the page is disposed of. */
  signal: AbortSignal;
}

/** One wizard's or character's own view. */
export interface OwnView {
  name: string;
  parts: (Child | Child[])[];
  chart: ChartView | undefined;
}

/** What differs between the two games' pages. */
export interface GamePage {
  /** "wizard" or "character". */
  noun: string;
  verdict: HTMLElement[];
  /** All that follows the verdict. */
  sections: HTMLElement[];
  /** Moves the replay to an address. Returns the replay's section. */
  replay(address: Address): HTMLElement;
  /** Undefined if there is nobody at that position. */
  ownView(position: number): OwnView | undefined;
}
