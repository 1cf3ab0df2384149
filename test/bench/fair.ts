import { fair } from '../../core/api/fair.js';
import { file } from '../support/files.js';
import { fairRoster } from '../support/rosters.js';
import { milliseconds, printTable, spread } from './report.js';

export async function benchFair() {
  const wizards = fairRoster(32)
    .split(/(?=Name: )/)
    .map((text) => file(text));
  const times = [];
  for (const wizard of wizards) times.push(await milliseconds(() => fair(wizard)));
  printTable('Fair hit points, from a cold start', [{ Wizards: wizards.length, 'Each, ms': spread(times) }]);
}
