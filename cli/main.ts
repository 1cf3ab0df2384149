#!/usr/bin/env node
import { CommanderError } from 'commander';
import { StoreUnavailableError } from '../functions/store/store.js';
import { EXIT, Failure } from './failure.js';
import { whyUnwritable } from './output-places.js';
import { createProgram } from './program.js';
import { printJson, printProblems, Refused, remark } from './terminal.js';

// A reader that has seen enough, such as `head`, is no error.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit(process.exitCode);
    if (stream === process.stdout)
      remark(`Standard output: ${whyUnwritable(error)} What was printed is incomplete.`, 'red');
    process.exit(EXIT.refused);
  });
}

const program = createProgram();
let wantsJson = false;
program.hook('preAction', (_, command) => {
  wantsJson = command.opts().json === true;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  } else if (error instanceof Refused) {
    printProblems(error.refusal);
    if (wantsJson) await printJson({ problems: error.refusal.problems, notes: error.refusal.notes });
  } else if (error instanceof Failure || error instanceof StoreUnavailableError) {
    remark(error.message, 'red');
    process.exitCode = error instanceof Failure ? error.status : EXIT.refused;
  } else {
    throw error;
  }
}
