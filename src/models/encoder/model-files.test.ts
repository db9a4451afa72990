import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { downloadModel } from './model-files.ts';

test.each([
  [200, /does not match its checksum/],
  [404, /answered 404/],
])('a hub that answers %i with the wrong bytes leaves no file', async (status, words) => {
  const models = mkdtempSync(join(tmpdir(), 'farthing-models-'));
  const server = createServer((_, response) => response.writeHead(status).end('not the model'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await expect(downloadModel(models, { hub: `http://127.0.0.1:${server.address().port}` })).rejects.toThrow(words);
  expect(readdirSync(models)).toEqual([]);
  server.close();
  rmSync(models, { recursive: true });
});
