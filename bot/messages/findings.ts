import type { Note, Problem, Refusal } from '../../core/text/problems.js';
import { md, type MessageLine } from './markdown.js';
import { compose, type Post } from './post.js';

const placeOf = ({ file, line }: Problem): string => (line === null ? file : `${file}, line ${line}`);

export function problemLines(problems: Problem[]): MessageLine[] {
  return problems.map((problem) => md`❌ **${placeOf(problem)}**: ${problem.message}`);
}

export function noteLines(notes: Note[]): MessageLine[] {
  return notes.map((note) => md`-# 📝 ${placeOf(note)}: ${note.message}`);
}

export function refusalPost({ problems, notes }: Refusal): Post {
  return compose({
    head: [md`**I cannot use that yet.** Fix this, and try again:`],
    body: [...problemLines(problems), ...noteLines(notes)],
    overflowName: 'problems.txt',
  });
}
