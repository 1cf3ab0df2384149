import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Page } from './context.js';
import { Link } from './parts.js';

/** No name can hold a control character, so one marks a name's place in a sentence. */
const MARK = '\u0001';

/** The same people, with marks for names. Whatever is narrated about them can then be shown as a `Sentence`. */
export function withMarks<T extends { name: string }>(people: T[]): T[] {
  return people.map((one, position) => ({ ...one, name: `${MARK}${position}${MARK}` }));
}

/** In a `bdi`, a right-to-left name leaves the words around it in their places. */
export function Name({ of: position }: { of: number }): JSX.Element {
  const { names, navigation } = useContext(Page);
  const name = <bdi>{names[position]}</bdi>;
  return navigation ? <Link to={{ who: position + 1 }}>{name}</Link> : name;
}

export function Sentence({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text
        .split(MARK)
        .map((part, index): ComponentChildren => (index % 2 === 1 ? <Name of={Number(part)} /> : part))}
    </>
  );
}
