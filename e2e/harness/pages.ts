import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Pages call `report(value)` to tell the test their own state, by a route that the product has no part in. */
const REPORTER = `<script>
let sent = Promise.resolve();
window.report = (value) => { const body = JSON.stringify(value); sent = sent.then(() => fetch('/report', { method: 'POST', body, keepalive: true })); };
</script>`;

export interface Site {
  url(path: string): string;
  /** What the pages reported, oldest first. */
  reports: unknown[];
  close(): void;
}

/** Serves HTML by path on the loopback address. */
export async function servePages(pages: Record<string, string | (() => string | Promise<string>)>): Promise<Site> {
  const reports: unknown[] = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    if (pathname === '/report') {
      reports.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
      response.end();
      return;
    }
    const page = pages[pathname];
    const body = typeof page === 'function' ? await page() : page;
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(body === undefined ? '' : `<!doctype html>${REPORTER}${body}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: (path) => `http://127.0.0.1:${port}${path}`,
    reports,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
