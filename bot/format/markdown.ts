/** One line of a message, and the same line for an attached text file. */
export interface MessageLine {
  markdown: string;
  plain: string;
}

/**
 * Makes text show as typed. discord.js's own `escapeMarkdown` leaves quotes, mentions, headings and links alone.
 * A colon or slash is escaped only where it could make a link or an emoji.
 */
function escapeText(text: string): string {
  return text
    .replace(/[\\*_~`|<>#@[\]]|:(?=\S)|(?<=\S)\/(?=\S)/g, '\\$&')
    .replace(/^(\s*)([-+])(?!\d)/, '$1\\$2')
    .replace(/^(\s*\d+)\.(?!\d)/, '$1\\.');
}

const RIGHT_TO_LEFT =
  '\\u0590-\\u08ff\\u200f\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}';
/** Such words, with the spaces, digits, joiners and marks that a name may have between them. */
const RIGHT_TO_LEFT_RUN = new RegExp(
  `[${RIGHT_TO_LEFT}](?:[ '’.\\d\\p{Cf}\\p{M}-]*[${RIGHT_TO_LEFT}])*\\p{M}*`,
  'gu',
);

/** Without isolates, a name in Hebrew or Arabic pulls the numbers and marks around it into its own direction. */
function isolated(text: string): string {
  return text.replace(RIGHT_TO_LEFT_RUN, '\u2068$&\u2069');
}

/** The template's own text is markdown, and every string put into it is escaped. */
export function md(template: TemplateStringsArray, ...values: (string | number)[]): MessageLine {
  const join = (literal: (text: string) => string, value: (text: string) => string): string =>
    template
      .map((text, index) => literal(text) + (index < values.length ? value(String(values[index])) : ''))
      .join('');
  return {
    markdown: join(String, (text) => isolated(escapeText(text))),
    plain: join((text) => text.replace(/\*\*|^-# /g, ''), String),
  };
}

/** For text of our own, such as a link, that must not be escaped. */
export function verbatim(text: string): MessageLine {
  return { markdown: text, plain: text };
}

export function joined(...parts: MessageLine[]): MessageLine {
  return {
    markdown: parts.map(({ markdown }) => markdown).join(''),
    plain: parts.map(({ plain }) => plain).join(''),
  };
}

export const BLANK = verbatim('');

const BAR_LENGTH = 10;

/** Empty only at nothing, and full only when whole. */
export function bar(value: number, most: number): string {
  const rounded = Math.max(1, Math.min(BAR_LENGTH - 1, Math.round((BAR_LENGTH * value) / most)));
  const filled = value <= 0 ? 0 : value >= most ? BAR_LENGTH : rounded;
  return '▰'.repeat(filled) + '▱'.repeat(BAR_LENGTH - filled);
}
