import { ok } from 'node:assert';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { openBrowser, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { watchFacts } from './facts.ts';
import { freePort, listening } from './loopback-server.ts';
import { rest } from './real-input.ts';

const SETTINGS = '.jupyter/nbconfig/notebook.json';

/** A cell is `markdown: <text>`, or its code, and then ` => <output>` if it has any. */
export const SALES = [
  'markdown: # Weekly sales',
  'sales = [120, 95, 143, 88]',
  'tax_rate = 0.2',
  'print(sum(sales) * tax_rate) => 89.2',
  'print("debug here") => debug here',
];
const NOTEBOOKS = { 'sales.ipynb': SALES, 'Untitled.ipynb': [''], 'scratch.ipynb': ['x = 1'] };

type Lines = string | string[];
interface Notebook {
  metadata: { kernelspec?: { name: string } };
  cells: {
    cell_type: string;
    source: Lines;
    outputs?: { text?: Lines; data?: Record<string, Lines>; ename?: string }[];
  }[];
}

function notebook(cells: string[]): string {
  const written = cells.map((cell, at) => {
    if (cell.startsWith('markdown: ')) return { cell_type: 'markdown', metadata: {}, source: cell.slice(10) };
    const [source, output] = cell.split(' => ');
    const outputs = output ? [{ output_type: 'stream', name: 'stdout', text: `${output}\n` }] : [];
    return { cell_type: 'code', metadata: {}, source, outputs, execution_count: at || null };
  });
  const kernelspec = { name: 'python3', display_name: 'Python 3 (ipykernel)', language: 'python' };
  return JSON.stringify({ cells: written, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 4 });
}

const joined = (lines: Lines = '') => [lines].flat().join('').trim();

/** Running the last cell adds an empty one, so those at the end are left out. */
function described(json: string): string {
  const { cells, metadata }: Notebook = JSON.parse(json);
  const lines = cells.map(({ cell_type, source, outputs = [] }) => {
    const shown = outputs.map(({ text, data, ename }) => joined(text ?? data?.['text/plain'] ?? ename));
    return [(cell_type === 'code' ? '' : `${cell_type}: `) + joined(source), ...shown].join(' => ');
  });
  return [metadata.kernelspec?.name, ...lines].join('\n').trimEnd();
}

/** The fact of a Python notebook with these cells. */
export const holding = (name: string, cells: string[]) => [`${name}: python3`, ...cells].join('\n').trimEnd();

export async function openNotebooks(stage: Stage) {
  for (const folder of ['notebooks/archive', 'Downloads']) mkdirSync(stage.path(folder), { recursive: true });
  for (const [name, cells] of Object.entries(NOTEBOOKS)) stage.write(`notebooks/${name}`, notebook(cells));
  stage.write('.config/user-dirs.dirs', 'XDG_DOWNLOAD_DIR="$HOME/Downloads"\n');
  const [port, token] = [await freePort(), randomUUID()];
  const place = ['--ip=127.0.0.1', `--port=${port}`, '--port-retries=0', `--notebook-dir=${stage.path('notebooks')}`];
  stage.desktop.launch('/usr/bin/jupyter-notebook', ['--no-browser', '--allow-root', ...place], {
    env: { JUPYTER_TOKEN: token },
  });
  await listening(port);
  const address = (path: string) => `http://127.0.0.1:${port}/${path}?token=${token}`;
  // The address among the flags comes first, so its tab is in front.
  await openBrowser(stage.desktop, address('tree'), /^sales/, { flags: [address('notebooks/sales.ipynb')] });
  await until('the page to reach its kernel', async () => {
    const kernels = (await (await fetch(address('api/kernels'))).json()) as { connections: number }[];
    return kernels.some(({ connections }) => connections > 0);
  });
  await rest();

  const facts = () =>
    readdirSync(stage.path('notebooks'), { recursive: true, encoding: 'utf8' })
      .filter((name) => !/(^|\/)\./.test(name))
      .map((name) => (name.endsWith('.ipynb') ? `${name}: ${described(stage.read(`notebooks/${name}`))}` : name));
  const { changed } = watchFacts(facts);
  return {
    changed,
    /** Throws unless the only change is that `sales.ipynb` is saved with these cells. */
    salesAre: (cells: string[]) => changed([holding('sales.ipynb', cells)], [holding('sales.ipynb', SALES)]),
    downloadedPageHas(words: string) {
      const names = readdirSync(stage.path('Downloads'));
      ok(names.length === 1 && names[0]?.endsWith('.html'), `Downloads holds ${names.join() || 'nothing'}.`);
      ok(stage.read(`Downloads/${names[0]}`).includes(words), `${names[0]} lacks '${words}'.`);
    },
    numbersLines(): boolean {
      const settings = existsSync(stage.path(SETTINGS)) ? JSON.parse(stage.read(SETTINGS)) : {};
      return (settings.CodeCell?.cm_config?.lineNumbers ?? settings.Cell?.cm_config?.lineNumbers) === true;
    },
  };
}
