// The id of a button, menu or form holds all that its handler needs, so it still works after a restart.

/** How one value is written in an id. `read` gives undefined for text that is no such value. */
export interface IdField<T> {
  write(value: T): string;
  read(text: string): T | undefined;
}

/** One kind of id. Posted ids outlive a release, so give an id a new prefix if its fields change. */
export interface CustomId<Values> {
  prefix: string;
  write(values: Values): string;
  /** Undefined for an id of another kind. */
  read(id: string): Values | undefined;
}

const SEPARATOR = ':';

export const TEXT_FIELD: IdField<string> = { write: (text) => text, read: (text) => text };

export const NUMBER_FIELD: IdField<number> = {
  write: String,
  read: (text) => (/^\d+$/.test(text) ? Number(text) : undefined),
};

/** An id such as `season:end:3`: the prefix, then each field's value. Anything after the last field is ignored. */
export function customId(prefix: string): CustomId<void>;
export function customId<Values>(
  prefix: string,
  fields: { [Name in keyof Values]: IdField<Values[Name]> },
): CustomId<Values>;
export function customId(
  prefix: string,
  fields: Record<string, IdField<unknown>> = {},
): CustomId<Record<string, unknown> | void> {
  const entries = Object.entries(fields);
  return {
    prefix,
    write: (values) =>
      [prefix, ...entries.map(([name, field]) => field.write(values?.[name]))].join(SEPARATOR),
    read(id) {
      if (!(id + SEPARATOR).startsWith(prefix + SEPARATOR)) return undefined;
      const texts = id.slice(prefix.length).split(SEPARATOR).slice(1);
      const values = entries.map(([name, field], at): [string, unknown] => [
        name,
        at < texts.length ? field.read(texts[at]) : undefined,
      ]);
      return values.every(([, value]) => value !== undefined) ? Object.fromEntries(values) : undefined;
    },
  };
}
