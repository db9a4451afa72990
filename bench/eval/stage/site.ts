import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { MINIWOB_FOLDER } from '../miniwob/download.ts';

const PAGES = join(import.meta.dirname, '..', 'pages');
const HEAD = '<!doctype html><html lang="en"><link rel="stylesheet" href="kit.css"><script src="kit.js"></script>';
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export interface Site {
  origin: string;
  close(): void;
}

/** Serves our pages at `/<name>.html` and MiniWoB's under `/wob/`, on the loopback address. */
export async function serveSite(): Promise<Site> {
  const server = createServer(async (request, response) => {
    // Parsing resolves every `..`, so the path stays inside its folder.
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    const ours = !pathname.startsWith('/wob/');
    const file = ours ? join(PAGES, pathname) : join(MINIWOB_FOLDER, pathname.slice('/wob'.length));
    const body = await readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' });
    response.end(body && ours && extname(file) === '.html' ? HEAD + body : body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
