import { useState } from 'preact/hooks';
import { tabStorage } from './json-storage.js';

/** Like `useState`, but it outlasts a reload of this tab. */
export function useTabState<T>(name: string, initial: T): [T, (value: T) => void] {
  const key = `spellbrawl-${name}`;
  const [value, setValue] = useState(() => (tabStorage.get(key) as T | undefined) ?? initial);
  const change = (next: T): void => {
    if (!tabStorage.set(key, next ?? null)) tabStorage.remove(key);
    setValue(next);
  };
  return [value, change];
}
