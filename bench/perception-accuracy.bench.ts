/** Controls found against the DOM, and a snapshot's size in tokens. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { servePages } from '../e2e/harness/pages.ts';
import { Session } from '../e2e/perceive/session.ts';
import { describeItem, describeSnapshot } from '../src/core/perceive/describe.ts';
import { pruneSnapshot } from '../src/core/perceive/prune.ts';
import type { Item, Snapshot } from '../src/core/perceive/snapshot.ts';
import { modelsFolder } from '../src/host/paths.ts';
import { FILES, localPath } from '../src/models/encoder/model-files.ts';
import { Stage } from './eval/stage/stage.ts';
import { ordersPage, PROGRAMS } from './perception/programs.ts';
import { printTable, reaction, times } from './perception/rig.ts';
import { score } from './perception/score.ts';

const read = (...parts: string[]) => readFileSync(join(import.meta.dirname, ...parts), 'utf8');
const pagesIn = (folder: string) =>
  readdirSync(join(import.meta.dirname, folder)).filter((file) => file.endsWith('.html'));
const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

const modelJson = (file) => JSON.parse(readFileSync(localPath(modelsFolder(), file), 'utf8'));
const tokenizer = new Tokenizer(modelJson(FILES.tokenizer), modelJson(FILES.tokenizerConfig));
const tokens = (text: string): number => tokenizer.encode(text).ids.length;

const stage = await Stage.start();
const session = new Session(stage.desktop);
const own = pagesIn('perception/pages');
const site = await servePages({
  '/orders': ordersPage(330),
  ...Object.fromEntries(own.map((file) => [`/${file}`, read('perception/pages', file)])),
});
const SETS = {
  'Pages written to be awkward': own.map((file) => site.url(`/${file}`)),
  "The evaluation's pages": pagesIn('eval/pages').map((file) => `${stage.site.origin}/${file}`),
};

async function show(url: string): Promise<Snapshot> {
  await stage.browser.show(url);
  await reaction();
  return session.shows(url, (snapshot) => snapshot.url === url && !snapshot.loading, { ocr: 'never' });
}

/** Tokens of the snapshot as `observe` prints it, of the nodes in view, and of every node. */
async function sizes(snapshot: Snapshot): Promise<number[]> {
  const raw = async (scope: 'visible' | 'all') => {
    const request = { window: snapshot.target.id, scope, maxNodes: 50_000, budgetMs: 60_000 };
    return JSON.stringify((await session.helper.call('tree', request, { timeoutMs: 90_000 })).nodes);
  };
  return [describeSnapshot(pruneSnapshot(snapshot)), await raw('visible'), await raw('all')].map(tokens);
}

function lostFrom(snapshot: Snapshot, controls: Item[]): number {
  const text = describeSnapshot(pruneSnapshot(snapshot));
  return controls.filter(({ id }) => !text.includes(`[${id}]`)).length;
}

const accuracy = [];
const weights = [];
const weigh = (name: string, [text, visible, all]: number[], lost: number) =>
  weights.push([name, text, visible, all, times(visible / text), times(all / text), lost]);

try {
  await stage.visit('/login.html');
  for (const [name, urls] of Object.entries(SETS)) {
    const sum = { controls: 0, missed: 0, items: 0, junk: 0, lost: 0, sizes: [0, 0, 0] };
    for (const url of urls) {
      const snapshot = await show(url);
      const { items, controls, found, missed, junk } = score(
        snapshot.items,
        await stage.browser.evaluate(read('perception/dom-truth.js')),
      );
      const page = new URL(url).pathname;
      for (const { control, as } of missed)
        console.error(`${page}: missed '${control.label.trim()}'${as ? `, listed as ${describeItem(as)}` : ''}`);
      for (const item of junk) console.error(`${page}: junk ${describeItem(item)}`);
      sum.lost += lostFrom(snapshot, found);
      sum.controls += controls;
      sum.missed += missed.length;
      sum.items += items.length;
      sum.junk += junk.length;
      sum.sizes = (await sizes(snapshot)).map((size, at) => size + sum.sizes[at]);
    }
    accuracy.push([
      name,
      urls.length,
      sum.controls,
      percent(sum.controls - sum.missed, sum.controls),
      percent(sum.junk, sum.items),
    ]);
    weigh(name, sum.sizes, sum.lost);
  }
  await stage.browser.closeWindows();
  for (const program of PROGRAMS.filter(({ drawn }) => !drawn)) {
    const opened = await program.open(session, site);
    const snapshot = await session.lookAt(opened.window, program.ready);
    weigh(
      program.name,
      await sizes(snapshot),
      lostFrom(
        snapshot,
        snapshot.items.filter(({ actions }) => actions.length > 0),
      ),
    );
    await session.perceiver.detach();
    await opened.close();
  }
  printTable(
    'Visible controls (target: 99% found, under 3% junk)',
    ['Set', 'Pages', 'Controls', 'Found with the right label', 'Junk'],
    accuracy,
    "A control that the DOM shows in Chromium's viewport is found when an item in its place has its label. Junk is the share of items that stand for no control and no text of the page. Perception was tuned on these pages.",
  );
  printTable(
    'Tokens (target: a tenth of the raw tree)',
    ['Window', 'Snapshot', 'Raw, in view', 'Raw, all', 'Against in view', 'Against all', 'Controls lost'],
    weights,
    "The snapshot is the text that `observe` and MCP give, and the raw tree is the helper's nodes as JSON, both counted by the sentence model's tokenizer. A control is lost when it is in view and its id is not in that text.",
  );
} finally {
  site.close();
  await session.close();
  await stage.stop();
}
