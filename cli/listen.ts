import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Failure } from './failure.js';

export interface Listening {
  /** How this machine reaches it. */
  url: string;
  /** Resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

export const LOOPBACK = '127.0.0.1';

/** False for another site's name that has been pointed at this machine. */
export function isLocalAddress({ url }: Request): boolean {
  return [LOOPBACK, 'localhost'].includes(new URL(url).hostname);
}

/** A browser says which site a POST comes from, and no page can forge that. */
export function isFromOwnPage(request: Request): boolean {
  return isLocalAddress(request) && request.headers.get('origin') === new URL(request.url).origin;
}

export function localUrl(host: string, port: number): string {
  const name = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  return `http://${name}:${port}`;
}

export async function listen(
  host: string,
  port: number,
  answer: (request: Request) => Response | Promise<Response>,
): Promise<Listening> {
  const listener = getRequestListener(answer, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'something else is using it' : error.message;
    throw new Failure(`Cannot listen on ${host}, port ${port}: ${reason}. Set SPELLBRAWL_PORT to another.`);
  });
  return {
    url: localUrl(host, (server.address() as AddressInfo).port),
    close: () => new Promise((resolve) => server.close(() => resolve())),
  };
}
