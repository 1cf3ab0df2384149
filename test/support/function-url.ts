import { fork } from 'node:child_process';
import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { scratchFolder } from './files.js';

const MAX_PAYLOAD_BYTES = 6 * 1024 * 1024;

const sha256 = (data) => createHash('sha256').update(data).digest('hex');
const hmac = (key, data) => createHmac('sha256', key).update(data).digest();

/** SigV4, checked without the library that signs. */
function isSigned({ method, url, headers }, body) {
  const [, scope, names, signature] =
    /Credential=test\/(\d+\/us-east-1\/lambda\/aws4_request), SignedHeaders=(\S+), Signature=(\w+)/.exec(
      headers.authorization ?? '',
    ) ?? [];
  if (!names?.includes('host')) return false;
  const canonical = [
    method,
    url,
    '',
    ...names.split(';').map((name) => `${name}:${headers[name]}`),
    '',
    names,
    sha256(body),
  ].join('\n');
  const key = scope.split('/').reduce(hmac, 'AWS4testsecret');
  return (
    hmac(key, ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n')).toString(
      'hex',
    ) === signature
  );
}

/** A Function URL's event, payload format 2.0. */
export function urlEvent({ method, url, headers }, body) {
  const [rawPath, rawQueryString = ''] = url.split('?');
  const http = {
    method,
    path: rawPath,
    protocol: 'HTTP/1.1',
    sourceIp: '127.0.0.1',
    userAgent: headers['user-agent'],
  };
  const requestContext = {
    accountId: 'anonymous',
    apiId: 'urlid',
    domainName: headers.host,
    domainPrefix: 'urlid',
    http,
    requestId: 'id',
    routeKey: '$default',
    stage: '$default',
  };
  return {
    version: '2.0',
    routeKey: '$default',
    rawPath,
    rawQueryString,
    headers,
    requestContext,
    isBase64Encoded: body.length > 0,
    ...(body.length > 0 && { body: body.toString('base64') }),
  };
}

/** A bundle as its own process, alone in a folder. */
export function startBundle(bundle, env) {
  const cwd = scratchFolder();
  copyFileSync(bundle, join(cwd, 'index.mjs'));
  const startedAt = performance.now();
  const child = fork(join(import.meta.dirname, 'lambda-host.mjs'), [join(cwd, 'index.mjs')], {
    cwd,
    env: { ...process.env, ...env },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const waiting = new Map();
  child.on('message', ({ id, result }) => waiting.get(id)(result));
  const invoke = (event) =>
    new Promise((resolve) => {
      const id = waiting.size;
      waiting.set(id, resolve);
      child.send({ id, event });
    });
  return { invoke, startedAt, kill: () => child.kill() };
}

/** A bundle behind what AWS puts in front of it: the signature check, and the limit of 6 MB each way. */
export async function functionUrl(bundle, env, { iam = false } = {}) {
  const lambda = startBundle(bundle, env);
  const front = { loseAnswers: 0, invocations: 0 };
  async function serve(request, response) {
    const body = await buffer(request);
    if (iam && !isSigned(request, body)) return response.writeHead(403).end('{"Message":"Forbidden"}');
    const event = urlEvent(request, body);
    if (JSON.stringify(event).length > MAX_PAYLOAD_BYTES) return response.writeHead(413).end();
    front.invocations++;
    const result = await lambda.invoke(event);
    if (front.loseAnswers-- > 0 || Buffer.byteLength(JSON.stringify(result)) > MAX_PAYLOAD_BYTES)
      return response.writeHead(502).end();
    return response
      .writeHead(result.statusCode, result.headers)
      .end(Buffer.from(result.body, result.isBase64Encoded ? 'base64' : 'utf8'));
  }
  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    lambda.kill();
    server.closeAllConnections();
    server.close();
  };
  return Object.assign(front, { url: `http://127.0.0.1:${server.address().port}/`, close });
}
