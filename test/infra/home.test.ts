import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spawnBot, startBattle, startDiscord } from '../bot/harness.js';
import { read, ROOT, scratchFolder } from '../support/files.js';
import { COMPOSE, SYSTEMD_ANALYZE } from '../support/programs.js';

test.runIf(COMPOSE)(
  "with Compose's settings, the bot keeps its data in the volume, and passes the health check",
  async () => {
    const project = scratchFolder({
      'compose.yaml': read('compose.yaml'),
      '.env': 'DISCORD_TOKEN=from-file\nSPELLBRAWL_PORT=1\n',
    });
    const { bot } = JSON.parse(
      execFileSync(COMPOSE, ['config', '--format', 'json'], { cwd: project, encoding: 'utf8' }),
    ).services;
    expect(bot).toMatchObject({
      build: { dockerfile: 'infra/Dockerfile' },
      environment: { DISCORD_TOKEN: 'from-file' },
      ports: [{ host_ip: '127.0.0.1', target: Number(bot.environment.SPELLBRAWL_PORT) }],
      volumes: [{ type: 'volume' }],
      restart: 'unless-stopped',
    });

    // There is no container here, so a folder stands in for the volume.
    const volume = scratchFolder();
    const env = Object.fromEntries(
      ['SPELLBRAWL_DATA_DIR', 'SPELLBRAWL_HEALTH_FILE'].map((name) => {
        expect(bot.environment[name]).toMatch(new RegExp(`^${bot.volumes[0].target}/`));
        return [name, bot.environment[name].replace(bot.volumes[0].target, volume)];
      }),
    );
    const health = () =>
      spawnSync('sh', ['-c', bot.healthcheck.test[1].replaceAll('$$', '$')], {
        env: { ...process.env, ...env },
      }).status;
    expect(health()).toBe(1);
    const discord = await startDiscord();
    const { cwd } = await spawnBot(discord, { env });
    await startBattle(discord);

    await expect.poll(health).toBe(0);
    expect([readdirSync(env.SPELLBRAWL_DATA_DIR), readdirSync(cwd)]).toEqual([
      expect.arrayContaining(['playbacks', 'results']),
      [],
    ]);
  },
);

test.runIf(SYSTEMD_ANALYZE)('systemd finds nothing wrong with the unit', () => {
  const { status, stderr } = spawnSync(SYSTEMD_ANALYZE, ['verify', join(ROOT, 'infra/spellbrawl.service')], {
    encoding: 'utf8',
  });

  // A misspelt key is only a warning. Those on the machine's own units do not count.
  expect([status, stderr.match(/.*spellbrawl\.service.*/g)]).toEqual([0, null]);
});

test("the unit's data folder is its state directory, whatever the environment file says", () => {
  const unit = read('infra/spellbrawl.service');
  const [program, ...args] = /^ExecStart=(.*) node /m.exec(unit)[1].split(' ');

  const folder = execFileSync(program, [...args, 'printenv', 'SPELLBRAWL_DATA_DIR'], {
    env: { ...process.env, SPELLBRAWL_DATA_DIR: '.spellbrawl' },
    encoding: 'utf8',
  });

  expect(folder).toBe(`/var/lib/${/^StateDirectory=(.*)/m.exec(unit)[1]}\n`);
});

// .ci/run builds them under a umask that would shut everyone else out.
test('anyone can read the built files', () => {
  const paths = ['', ...readdirSync(join(ROOT, 'dist'), { recursive: true })];
  const isShut = (path) => {
    const stats = statSync(join(ROOT, 'dist', String(path)));
    const needed = stats.isDirectory() ? 0o005 : 0o004;
    return (stats.mode & needed) !== needed;
  };
  expect([paths.includes('lambda/run/index.mjs'), paths.filter(isShut)]).toEqual([true, []]);
});
