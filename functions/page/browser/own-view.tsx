import type { ComponentChildren, JSX } from 'preact';
import { count } from '../../../core/text/words.js';
import type { Address } from './address.js';
import { CopyLink, Link } from './parts.js';
import { saveText } from './saved-copy.js';

/** The frame of one wizard's, character's or team's view. */
export function OwnView({
  title,
  noun,
  address,
  children,
}: {
  title: string;
  noun: string;
  address: Address;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section aria-label={title} tabIndex={-1} data-target>
      <p>
        <Link to={{}}>◀ The whole result</Link>
      </p>
      <h2>
        <bdi>{title}</bdi>
      </h2>
      {children}
      <CopyLink label={`Copy a link to this ${noun}`} to={address} />
    </section>
  );
}

/** Says so if the address names someone who is not there. */
export function Missing({
  noun,
  number,
  total,
}: {
  noun: string;
  number: number | undefined;
  total: number;
}): JSX.Element {
  const isMissing = number !== undefined && (number < 1 || number > total);
  return (
    <p role="status" class="notice">
      {isMissing && `There is no ${noun} ${number}. This result has ${count(total, noun)}.`}
    </p>
  );
}

export function SaveFile({ name, write }: { name: string; write: () => string }): JSX.Element {
  return (
    <button type="button" class="main" onClick={() => saveText(name, write())}>
      Save {name}
    </button>
  );
}
