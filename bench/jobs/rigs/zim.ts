/** A small Zim notebook, shown at its page Home. */
import { readdirSync } from 'node:fs';
import type { Stage } from '../../eval/stage/stage.ts';
import { watchFacts } from './facts.ts';
import { filesUnder, userFolders } from './gtk-home.ts';
import { rest } from './real-input.ts';

const NOTEBOOK = 'Notebooks/Notes';
const HEADER = 'Content-Type: text/x-zim-wiki\nWiki-Format: zim 0.6\nCreation-Date: 2024-03-01T10:00:00+00:00\n\n';

export const PAGES = {
  Home: 'Welcome to my notes.\n[[Projects:Garden]]',
  Projects: 'Things on the go.',
  'Projects/Garden': 'Ask Mossfield about turf.\nMossfield delivers on Thursdays.',
  'Projects/Kitchen': 'The fitter is Anselm.\nDeposit paid: 450',
  Shopping: '[ ] Milk\n[ ] Batteries\n[ ] Stamps',
  Archive: 'Finished things.',
  Scratch: 'test test',
};

/** The fact of a page, whose heading is its name. */
export const page = (path: string, text: string) => `${path}.txt: ====== ${path.replace(/.*\//, '')} ======\n${text}`;

/** Leaves out a page's header, the line with its date, blank lines, trailing spaces and the link that attaching adds. */
const body = (text: string) =>
  text
    .replace(/^Content-Type: text\/x-zim-wiki\n.*?\n\n/s, '')
    .replace('[[./quote.txt]]', '')
    .split('\n')
    .map((line) => line.trimEnd())
    .filter((line) => line && !/^Created \w+ \d+ \w+ \d{4}$/.test(line))
    .join('\n');

/** Its facts are `<file>: <text>`, named from the notebook or as `Documents/…`, the names in the home, and `plugin <name>`. */
export async function openNotebook(stage: Stage) {
  userFolders(stage);
  stage.write('Documents/quote.txt', 'Worktop 900\n');
  stage.write(`${NOTEBOOK}/notebook.zim`, '[Notebook]\nversion=0.4\nname=Notes\nhome=Home\n');
  for (const [path, text] of Object.entries(PAGES)) {
    stage.write(`${NOTEBOOK}/${path}.txt`, `${HEADER}====== ${path.replace(/.*\//, '')} ======\n\n${text}\n`);
  }
  await stage.program(['zim', '--standalone', '--geometry', '1000x700', stage.path(NOTEBOOK), 'Home'], /Notes/);
  await rest();

  const plugins = (): string[] =>
    JSON.parse(/^plugins=(.*)$/m.exec(stage.read('.config/zim/preferences.conf'))?.[1] ?? '[]');
  return watchFacts(() => [
    ...Object.entries(filesUnder(stage, NOTEBOOK, 'Documents'))
      .filter(([name]) => !/\/$|\/\.zim\/|\/notebook\.zim$|^Documents\/shopping_files\//.test(name))
      .map(([name, text]) => `${name.replace(`${NOTEBOOK}/`, '')}: ${body(text)}`),
    ...readdirSync(stage.path('')).filter((name) => !name.startsWith('.')),
    ...plugins().map((name) => `plugin ${name}`),
  ]);
}
