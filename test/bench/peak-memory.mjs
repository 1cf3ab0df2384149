// Loaded ahead of a command with --import. Linux's own figure is used, since maxRSS counts the parent's memory too.
import { readFileSync } from 'node:fs';

process.on('exit', () => process.stderr.write(readFileSync('/proc/self/status', 'utf8')));
