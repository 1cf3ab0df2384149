import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { spawnBot, startBattle, startDiscord } from '../bot/harness.js';
import { endingIn, joinAll, openSignUp, withButton, panelOf } from '../bot/members/actions.js';
import { attached, linkIn, postsIn, reactToTheEnd, replyTo } from '../discord/audience.js';
import { MODERATOR, user } from '../discord/people.js';
import { projectFile, ROOT, scratchFolder } from '../support/files.js';
import { formOf } from '../support/form.js';
import { runCli, startCli } from '../support/processes.js';
import { EVERYTHING } from '../support/programs.js';
import { times } from '../support/rosters.js';

const sh = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

/** Everything but what git ignores, copied so that packing cannot rebuild dist under the other tests. */
function copyOfProject(...also) {
  const copy = scratchFolder();
  const ignored = ['.git', '.ci', '.env', '.spellbrawl', 'node_modules', 'dist', 'cdk.out'];
  for (const name of readdirSync(ROOT))
    if (!ignored.includes(name) || also.includes(name))
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  return copy;
}

function tarball() {
  const copy = copyOfProject('dist');
  sh(copy, 'npm', 'pkg', 'delete', 'scripts.prepare');
  return join(copy, sh(copy, 'npm', 'pack', '--silent').trim());
}

function gitUrl() {
  const copy = copyOfProject();
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'test'],
  ])
    sh(copy, 'git', ...args);
  return `git+file://${copy}`;
}

for (const { source, make } of [
  { source: 'its tarball', make: tarball },
  { source: 'git', make: gitUrl },
]) {
  describe.runIf(EVERYTHING)(`installed from ${source}, the package`, () => {
    const cwd = scratchFolder({ 'package.json': '{ "type": "module" }' });
    const cli = join(cwd, 'node_modules/.bin/spellbrawl');
    const example = (name) => `node_modules/spellbrawl/examples/${name}`;
    beforeAll(
      () => void sh(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', make()),
      600_000,
    );

    test('depends on nothing, the CDK least of all', () => {
      expect(readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual([
        'spellbrawl',
      ]);
    });

    test('plays its own examples', async () => {
      expect(sh(cwd, cli, 'battle', example('wizards.txt'), '--html', 'page.html')).toContain('STANDINGS');
      expect(
        (await runCli(['session', example('characters.txt'), example('session.txt')], { cwd, cli })).stdout,
      ).toContain('Survivors');
      expect(existsSync(join(cwd, 'page.html'))).toBe(true);
    });

    test('knows the bestiary, in the terminal and in Discord', async () => {
      const discord = await startDiscord();
      await spawnBot(discord, { cli });
      const sides = { party: '4 at level 5', monsters: '2 Owlbears' };

      expect(sh(cwd, cli, 'encounter', sides.party, sides.monsters)).toContain('Party wins');
      expect((await replyTo(discord.command('encounter', sides))).content).toContain('Party wins');
    });

    test('serves a result page', async () => {
      const server = startCli(['serve', '--port', '0'], { cwd, cli });
      onTestFinished(() => server.kill());
      const [base] = await server.says(/http:\S+/);

      const { url } = await (
        await fetch(`${base}/battles`, {
          method: 'POST',
          body: formOf({ roster: projectFile('examples/duel.txt') }),
        })
      ).json();

      expect(await (await fetch(url)).text()).toContain('Merlin vs. Morgana');
    });

    test('runs the bot, with its charts and examples', async () => {
      const discord = await startDiscord();
      await spawnBot(discord, { cwd, cli });
      await startBattle(discord);
      await reactToTheEnd(discord);

      expect(postsIn(discord.channel).some((message) => attached(message, 'chart.png'))).toBe(true);
      expect((await replyTo(discord.command('help'))).files).toHaveLength(3);
    });

    test('plays a tournament of members', async () => {
      const discord = await startDiscord();
      await spawnBot(discord, { cli });
      const signUp = await openSignUp(discord, { name: 'Friday' }, { by: MODERATOR });
      await joinAll(discord, signUp, times(4, user));
      discord.press(panelOf(signUp), 'Start', { by: MODERATOR });
      discord.press({ ...(await withButton(discord.channel, 'Finish')) }, 'Finish', { by: MODERATOR });
      const ending = await endingIn(discord.channel);

      expect(ending.content).toContain('wins Friday!');
      expect(await (await fetch(`${linkIn(ending)}/summary.txt`)).text()).toContain('LEAGUE');
    });

    test('exports the engine, with its types, and nothing else', () => {
      const program = `import * as engine from 'spellbrawl';
        const bytes = new TextEncoder().encode('Name: A\\nPOW: 9\\nDEF: 99\\nName: B\\nPOW: 1\\nDEF: 1');
        const played: engine.Reading<engine.TournamentRecord> = engine.playTournament({ name: 'r', bytes }, { seed: 's' });
        // @ts-expect-error -- the types are real, so a wrong argument is caught
        const wrong = () => engine.summarise(1);
        console.log(Object.keys(engine).join(), played.ok && played.value.battles[0].winner);`;
      writeFileSync(join(cwd, 'use.ts'), program);

      sh(cwd, join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'use.ts');

      expect(sh(cwd, process.execPath, 'use.js')).toBe(
        'balance,fair,narrate,odds,partyOdds,playSession,playTournament,readRoster,readSession,summarise,writeRoster 0\n',
      );
    });
  });
}
