/** Makes the file, folder or page that a job works on. */
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Material } from './list.ts';

export interface Made {
  /** Its path or its address. */
  place: string;
  sent: string[];
  close(): void;
}

async function serve(page: string, title: string): Promise<Made> {
  const sent: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    const [path, query] = url.split('?');
    if (path !== `/${title}`) return void response.writeHead(404).end();
    if (query) sent.push([...new URLSearchParams(query)].map((pair) => pair.join('=')).join('&'));
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' });
    response.end(`<!DOCTYPE html><title>${title}</title><body>${query ? '<h1>Thank you</h1>' : page}</body>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { place: `http://127.0.0.1:${port}/${title}`, sent, close: () => server.close().closeAllConnections() };
}

/** The window that shows it has `title` in its own. */
export async function make(material: Material, title: string, scratch: string): Promise<Made> {
  if ('page' in material) return serve(material.page, title);
  const place = join(scratch, 'folder' in material ? title : `${title}.${material.extension}`);
  if ('folder' in material) {
    await mkdir(place);
    for (const name of material.folder)
      await (name.endsWith('/') ? mkdir(join(place, name)) : writeFile(join(place, name), 'Rye\n'));
  } else await writeFile(place, material.content);
  return { place, sent: [], close() {} };
}
