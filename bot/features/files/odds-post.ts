import type { OddsAnswer, Offloadable } from '../../../core/api/answers.js';
import { describeOdds, notesBeside } from '../../../core/api/odds.js';
import type { ChanceBar, Section } from '../../../core/text/report.js';
import type { BotJobs } from '../../games/jobs.js';
import { noteLines } from '../../messages/findings.js';
import { BLANK, codeBlock, md, type MessageLine } from '../../messages/markdown.js';
import { compose, type LatePicture, type Post } from '../../messages/post.js';

function sectionLines({ title, entries, table, bars = [], isSmallPrint }: Section): MessageLine[] {
  if (isSmallPrint) return [BLANK, ...entries.flat().map((line) => md`-# ${line}`)];
  return [
    BLANK,
    bars.length > 0 ? md`### ${title}` : md`**${title}**`,
    ...bars.map(({ label, text }) => md`${label}: **${text}**`),
    ...entries.flatMap(([heading, ...details]) => [
      md`${heading}`,
      ...details.map((detail) => md`> ${detail}`),
    ]),
    ...(table ? [codeBlock(table)] : []),
  ];
}

/** A team's name is a user's text, so the picture goes without it. */
function pictureOf(named: ChanceBar[], jobs: Offloadable<BotJobs>): LatePicture {
  const bars = named.map((bar) => (bar.isGood ? { ...bar, label: 'The party wins' } : bar));
  const name = 'odds.png';
  const description = bars.map(({ label, text }) => `${label}: ${text}`).join('. ');
  return {
    name,
    key: description,
    draw: async () => ({ name, description, bytes: await jobs.barsPicture(bars) }),
  };
}

/** An answer with a verdict leads with it. `fight` is a line that says what was asked. */
export function oddsPost(odds: OddsAnswer, jobs: Offloadable<BotJobs>, fight?: MessageLine): Post {
  const sections = describeOdds(odds);
  const notes = noteLines(notesBeside(odds, odds.notes));
  const [first, ...others] = sections;
  const overflowName = 'odds.txt';
  if (!first.bars)
    return compose({
      head: [md`📊 **The odds**`],
      body: [...notes, ...sections.flatMap(sectionLines)],
      overflowName,
    });
  return compose({
    head: sectionLines(first),
    body: [...others.flatMap(sectionLines), ...notes],
    foot: fight && [fight],
    picture: pictureOf(first.bars, jobs),
    overflowName,
  });
}
