import { setTimeout as sleep } from 'node:timers/promises';
import { read, scratchFolder } from '../support/files.js';
import { formOf } from '../support/form.js';
import { runCli, startProcess } from '../support/processes.js';
import { GIANT, manySpells } from '../support/slow-rosters.js';
import { figure, milliseconds, printTable } from './report.js';

/** A refusal would be quick too. */
async function secondsOf(args, options) {
  const taken = await milliseconds(async () => {
    const { status, stderr } = await runCli(args, options);
    if (status !== 0) throw new Error(stderr);
  });
  return figure(taken / 1000);
}

async function besideHeavyOdds(cli) {
  const server = startProcess(process.execPath, [cli, 'serve', '--port', '0']);
  const [base] = await server.says(/http:\S+/);
  const post = (route, roster) => fetch(base + route, { method: 'POST', body: formOf({ roster }) });
  const heavy = post('/odds', manySpells(100)).catch(() => {});
  await sleep(500);
  const taken = await milliseconds(async () => {
    const response = await post('/battles', read('examples/duel.txt'));
    if (!response.ok) throw new Error(await response.text());
  });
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
      'balance on 100 wizards of 64 spells, s': await secondsOf(['balance', 'spells'], { cwd, cli }),
      'odds on a million hit points against 40, s': await secondsOf(['odds', 'giant'], { cwd, cli }),
      'A small /battles beside a heavy /odds, s': figure((await besideHeavyOdds(cli)) / 1000),
    });
  printTable('The slowest legal requests', rows);
}
