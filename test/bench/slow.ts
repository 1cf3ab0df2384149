import { setTimeout as sleep } from 'node:timers/promises';
import { read, scratchFolder } from '../support/files.js';
import { formOf } from '../support/form.js';
import { runCli, startProcess } from '../support/processes.js';
import { GIANT, manySpells } from '../support/slow-rosters.js';
import { figure, milliseconds, printTable } from './report.js';

async function besideHeavyOdds(cli) {
  const server = startProcess(process.execPath, [cli, 'serve', '--port', '0']);
  const [base] = await server.says(/http:\S+/);
  const post = (route, roster) => fetch(base + route, { method: 'POST', body: formOf({ roster }) });
  const heavy = post('/odds', manySpells(100)).catch(() => {});
  await sleep(500);
  const taken = await milliseconds(() => post('/battles', read('examples/duel.txt')));
  await server.kill();
  await heavy;
  return taken;
}

export async function benchSlow(builds) {
  const cwd = scratchFolder({ giant: GIANT, spells: manySpells(100) });
  const rows = [];
  for (const [Build, cli] of Object.entries(builds))
    rows.push({
      Build,
      'balance on 100 wizards of 64 spells, s': figure(
        (await milliseconds(() => runCli(['balance', 'spells'], { cwd, cli }))) / 1000,
      ),
      'odds on a million hit points against 40, s': figure(
        (await milliseconds(() => runCli(['odds', 'giant'], { cwd, cli }))) / 1000,
      ),
      'A small /battles beside a heavy /odds, s': figure((await besideHeavyOdds(cli)) / 1000),
    });
  printTable('The slowest legal requests', rows);
}
