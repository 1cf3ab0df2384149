import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { scratchFolder } from './files.js';
import { WEED } from './programs.js';

const isFree = (port) =>
  new Promise((resolve) => {
    const probe = createServer().once('error', () => resolve(false));
    probe.listen(port, '127.0.0.1', () => probe.close(() => resolve(true)));
  });

/** SeaweedFS takes four ports, and each of them plus 10000. */
async function freePorts() {
  for (;;) {
    const first = randomInt(11_000, 20_000);
    const ports = [0, 1, 2, 3].map((offset) => first + offset);
    if ((await Promise.all(ports.flatMap((port) => [isFree(port), isFree(port + 10_000)]))).every(Boolean))
      return ports;
  }
}

/**
 * A real S3 server on loopback. `restart` brings it back with its data after `kill`.
 * This and `restart` return before the server is up, which takes a few seconds. `newBucket` and `keysIn` wait for it.
 */
export async function startS3() {
  const [s3, master, volume, filer] = await freePorts();
  const folder = scratchFolder();
  const endpoint = `http://127.0.0.1:${s3}`;
  const flags = `-ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none -master.port=${master}
    -volume.port=${volume} -filer.port=${filer} -master.volumeSizeLimitMB=64 -volume.max=400 -s3 -s3.port=${s3} -s3.port.iceberg=0`;
  let server;
  const start = () => {
    server = spawn(WEED, ['server', `-dir=${folder}`, ...flags.split(/\s+/)], {
      cwd: folder,
      stdio: 'ignore',
    });
  };
  const kill = async () => {
    if (server.kill('SIGKILL')) await once(server, 'exit');
  };
  start();
  return { endpoint, kill, restart: start };
}
