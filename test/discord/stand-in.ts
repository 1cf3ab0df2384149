import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { StandInGateway } from './gateway.js';
import { People } from './people.js';

async function parseBody(incoming) {
  const bytes = await buffer(incoming);
  const type = incoming.headers['content-type'] ?? '';
  if (!type.startsWith('multipart/'))
    return { body: bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined, files: [] };
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const uploads = [...form].filter(([name]) => name.startsWith('files['));
  const files = await Promise.all(
    uploads.map(async ([, upload]) => ({
      name: upload.name,
      bytes: new Uint8Array(await upload.arrayBuffer()),
    })),
  );
  return { body: JSON.parse(form.get('payload_json')), files };
}

/** Discord on loopback, for the real discord.js to log in to. */
export class StandIn extends People {
  /** The attachments that were asked for. */
  downloads = [];
  #server = createServer(
    (incoming, outgoing) => void this.#serve(incoming, outgoing).catch(() => outgoing.destroy()),
  );

  static async start() {
    const discord = new StandIn();
    await once(discord.#server.listen(0, '127.0.0.1'), 'listening');
    discord.origin = `http://127.0.0.1:${discord.#server.address().port}`;
    discord.apiUrl = `${discord.origin}/api`;
    discord.gatewayUrl = discord.origin.replace('http', 'ws');
    discord.gateway = new StandInGateway(discord.#server, discord.gatewayUrl);
    discord.dispatch = (type, data) => discord.gateway.dispatch(type, data);
    discord.channel = discord.addChannel();
    return discord;
  }

  close() {
    for (const socket of this.gateway.sockets.clients) socket.terminate();
    this.#server.closeAllConnections();
    this.#server.close();
  }

  async #serve(incoming, outgoing) {
    const { pathname, searchParams: query } = new URL(incoming.url, this.origin);
    if (!pathname.startsWith('/api/v10/')) {
      this.downloads.push(pathname);
      const bytes = this.attachments.get(pathname);
      return outgoing.writeHead(bytes ? 200 : 404).end(bytes);
    }
    const request = {
      method: incoming.method,
      path: pathname.slice('/api/v10'.length),
      query,
      token: incoming.headers.authorization,
    };
    const { status, json, headers } = await this.handle({ ...request, ...(await parseBody(incoming)) });
    outgoing
      .writeHead(status, { ...(json && { 'content-type': 'application/json' }), ...headers })
      .end(json && JSON.stringify(json));
  }
}
