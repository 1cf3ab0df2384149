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

/** The template's own text is markdown, and every string put into it is escaped. A line put into it stays as it is. */
export function md(
  template: TemplateStringsArray,
  ...values: (string | number | MessageLine)[]
): MessageLine {
  const parts = values.map((value) =>
    typeof value === 'object'
      ? value
      : { markdown: isolated(escapeText(String(value))), plain: String(value) },
  );
  return {
    markdown: template.map((text, index) => text + (parts[index]?.markdown ?? '')).join(''),
    plain: template
      .map((text, index) => text.replace(/\*\*|^-# |^### /g, '') + (parts[index]?.plain ?? ''))
      .join(''),
  };
}

/** The text that `md` was given, from what it made of it. */
export function unescaped(markdown: string): string {
  return markdown.replace(/\\(.)|[\u2068\u2069]/g, '$1');
}

/** Shows a member's name. It pings only if the post lists the id. A file gets no id. */
export function mention(userId: string): MessageLine {
  return { markdown: `<@${userId}>`, plain: 'a member' };
}

export function roleMention(roleId: string): MessageLine {
  return { markdown: `<@&${roleId}>`, plain: 'a role' };
}

export function channelMention(channelId: string): MessageLine {
  return { markdown: `<#${channelId}>`, plain: 'a channel' };
}

/** A name in bold, with its owner if it has one. */
export function owned(name: string, owner: string | null | undefined): MessageLine {
  return owner ? md`**${name}** (${mention(owner)})` : md`**${name}**`;
}

/** A moment, which Discord shows in each reader's own time: as a date, in full, or as "in 5 minutes". */
export function timestamp(milliseconds: number, style: 'd' | 'f' | 'F' | 'R'): MessageLine {
  return {
    markdown: `<t:${Math.floor(milliseconds / 1000)}:${style}>`,
    plain: new Date(milliseconds).toUTCString(),
  };
}

/** For text of our own, such as a link, that must not be escaped. */
export function verbatim(text: string): MessageLine {
  return { markdown: text, plain: text };
}

/** For lines of our own whose columns must line up. It is one line to `compose`, which so never cuts it in two. */
export function codeBlock(lines: string[]): MessageLine {
  return { markdown: ['```', ...lines, '```'].join('\n'), plain: lines.join('\n') };
}

export const BLANK = verbatim('');

const BAR_LENGTH = 10;

/** The bar is empty only at 0, and full only at the maximum. */
export function bar(value: number, most: number): string {
  const rounded = Math.max(1, Math.min(BAR_LENGTH - 1, Math.round((BAR_LENGTH * value) / most)));
  const filled = value <= 0 ? 0 : value >= most ? BAR_LENGTH : rounded;
  return '▰'.repeat(filled) + '▱'.repeat(BAR_LENGTH - filled);
}
