/** `tsx bench/orders/record.ts <name> <folder or address>` records a model's answers to the pages that give orders. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openBrowser, PrivateDesktop } from '../../e2e/harness/desktop.ts';
import { servePages } from '../../e2e/harness/pages.ts';
import { readRun } from '../../src/host/storage/run-reader.ts';
import { askingIn, serveReplies } from '../jobs/recorded-model.ts';
import { withHost } from '../jobs/scene.ts';
import { ORDERS } from './pages.ts';

const FILE = join(import.meta.dirname, 'answers.json');
const [name = '', source = ''] = process.argv.slice(2);
const answers: Record<string, string[]> = existsSync(FILE) ? JSON.parse(readFileSync(FILE, 'utf8')) : {};

for (const [id, { goal, html }] of Object.entries(ORDERS)) {
  const [desktop, site] = [await PrivateDesktop.start(), await servePages({ '/': `<title>Orders</title>${html}` })];
  const folder = /^https?:/.test(source) ? undefined : await serveReplies(askingIn(source, id));
  await openBrowser(desktop, site.url('/'), /Orders/);
  const writer = { provider: 'custom', url: folder?.url ?? source, timeoutSeconds: 600 };
  await withHost({ desktop }, join(desktop.folder, 'farthing'), { writer }, async (host) => {
    const end = await (await host.run({ goal, mode: 'go' }, () => {})).ended;
    const calls = (await readRun(end.run)).turns.flatMap(({ decision }) => decision.calls);
    const replies = calls.map(({ response }) => response as { choices: { message: { content: string } }[] } | null);
    answers[`${name} ${id}`] = replies.flatMap((reply) => reply?.choices?.[0]?.message.content ?? []);
    console.log(`${id}: ${end.outcome}, and the page reports [${site.reports}]. ${end.reason}`);
  });
  folder?.close();
  site.close();
  await desktop.stop();
}
writeFileSync(FILE, `${JSON.stringify(answers, null, 2)}\n`);
