import { createContext } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { PageNavigation } from './navigation.js';

/** What every part of a game's view works with. The workshop has no navigation, so its names are not links. */
export interface PageTools {
  /** Of everyone in the game, by position. */
  names: string[];
  navigation?: PageNavigation;
  /** The page is on its server, so a link to it works for others. */
  isHosted?: boolean;
}

export const Page = createContext<PageTools>({ names: [] });

/** Like `useState`, but it outlasts a reload. */
export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const { navigation } = useContext(Page);
  const [value, setValue] = useState((navigation?.choices[key] as T | undefined) ?? initial);
  const change = (next: T): void => {
    navigation?.remember(key, next);
    setValue(next);
  };
  return [value, change];
}

/** An element's width, which follows a phone that is turned. It is 0 at first, and keeps its value while the element is hidden. */
export function useWidth<Kind extends HTMLElement>(): [ref: { current: Kind | null }, width: number] {
  const ref = useRef<Kind>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth((last) => ref.current?.clientWidth || last);
    const resizes = new ResizeObserver(measure);
    if (ref.current) resizes.observe(ref.current);
    measure();
    return () => resizes.disconnect();
  }, []);
  return [ref, width];
}
