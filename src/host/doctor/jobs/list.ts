/** The jobs that are tried on a Mac. Their plans name Apple's menus in English. */
import { readdir, readFile } from 'node:fs/promises';
import type { RawNode } from '../../../../native/protocol.ts';
import type { Plan, Step } from '../../../core/plan/schema.ts';

export const APPS = {
  TextEdit: 'com.apple.TextEdit',
  Finder: 'com.apple.finder',
  Calculator: 'com.apple.calculator',
  Safari: 'com.apple.Safari',
} as const;

/** What a job is given to work on. A name in a folder that ends in a slash is a folder. */
export type Material = { extension: string; content: string } | { folder: string[] } | { page: string };

export interface Aftermath {
  /** Of the job's file or folder. */
  path: string;
  /** What its page has sent to the server, each decoded. */
  sent: string[];
  answer: string | null;
  nodes(): Promise<RawNode[]>;
}

export interface Job {
  goal: string;
  app: keyof typeof APPS;
  material?: Material;
  plan: Plan;
  /** What shows that it was done, whatever the run says. A job that leaves nothing behind has none. */
  check?: { expected: string; find(after: Aftermath): Promise<string | null> };
}

/** With no byte order mark, TextEdit may take a file for Mac Roman and refuse to save Japanese in it. */
const NOTE: Material = { extension: 'txt', content: '\ufeffThe cat sat by the oven.' };
const LETTER: Material = {
  extension: 'rtf',
  content: '{\\rtf1\\ansi{\\fonttbl\\f0 Helvetica;}\\pard\\f0\\fs24 Opening hours}',
};
const FOLDER: Material = { folder: ['Drafts/', 'notes.txt'] };
const LOAVES = Array.from({ length: 250 }, (_, at) => (at % 60 === 5 ? 'Spelt' : 'White'));
const FORM = `<form>
<p><input aria-label="Customer" name="customer"/></p>
<p><select aria-label="Loaf" name="loaf"><option>White</option><option>Rye</option></select></p>
<p><input aria-label="Sliced" name="sliced" type="checkbox"/></p>
<p><button>Show summary</button></p>
</form>`;

const command = (value: string): Step => ({ do: 'command', value });
const SAVE = command('File > Save');
const named = (name: string): Step[] => [
  { do: 'type', value: name },
  { do: 'key', value: 'Enter' },
];

const fileText = async ({ path }: Aftermath) => (await readFile(path, 'utf8')).replace(/^\ufeff/, '');
const requests = async ({ sent }: Aftermath) => sent.join(' ');
async function listing({ path }: Aftermath): Promise<string> {
  const names = (await readdir(path)).filter((name) => !name.startsWith('.'));
  return names.sort().join(', ');
}

export const JOBS: Job[] = [
  {
    goal: 'Add to a note and save it',
    app: 'TextEdit',
    material: NOTE,
    plan: { steps: [{ do: 'type', at: 'end', value: '\nZoë sends 50% to 東京.' }, SAVE] },
    check: { expected: 'The cat sat by the oven.\nZoë sends 50% to 東京.', find: fileText },
  },
  {
    goal: 'Replace a word and save',
    app: 'TextEdit',
    material: NOTE,
    plan: { steps: [{ do: 'set', on: { text: 'cat' }, value: 'dog' }, SAVE] },
    check: { expected: 'The dog sat by the oven.', find: fileText },
  },
  {
    goal: 'Make a heading bold and centred',
    app: 'TextEdit',
    material: LETTER,
    plan: {
      steps: [
        { do: 'select', on: { text: 'Opening hours' } },
        command('Format > Font > Bold'),
        command('Format > Text > Center'),
        SAVE,
      ],
      expect: ['bold', 'centred'].map((format) => ({ on: { text: 'Opening hours' }, format })),
    },
    check: {
      expected: '\\b \\qc',
      find: async (after) => [...new Set((await fileText(after)).match(/\\(?:b|qc)\b/g))].sort().join(' '),
    },
  },
  {
    goal: 'Open a sheet and cancel it',
    app: 'TextEdit',
    material: NOTE,
    plan: {
      steps: [
        { ...command('File > Page Setup'), expect: [{ on: { role: 'dialog' }, is: 'present' }] },
        { do: 'press', on: 'Cancel', expect: [{ on: { role: 'dialog' }, is: 'absent' }] },
      ],
    },
  },
  {
    goal: 'Make a folder and name it',
    app: 'Finder',
    material: FOLDER,
    plan: { steps: [command('File > New Folder'), ...named('Invoices')] },
    check: { expected: 'Drafts, Invoices, notes.txt', find: listing },
  },
  {
    goal: 'Rename a folder',
    app: 'Finder',
    material: FOLDER,
    plan: { steps: [{ do: 'select', on: 'Drafts' }, command('File > Rename'), ...named('Letters')] },
    check: { expected: 'Letters, notes.txt', find: listing },
  },
  {
    goal: 'Duplicate a file',
    app: 'Finder',
    material: FOLDER,
    plan: { steps: [{ do: 'select', on: 'notes.txt' }, command('File > Duplicate')] },
    check: { expected: 'Drafts, notes copy.txt, notes.txt', find: listing },
  },
  {
    goal: 'Multiply on the keypad',
    app: 'Calculator',
    plan: { steps: [{ do: 'type', value: '12*34=' }] },
    check: {
      expected: '408',
      // The display is the last text with a digit, and has marks of writing direction in it.
      find: async ({ nodes }) =>
        (await nodes())
          .findLast(({ role, name }) => role === 'AXStaticText' && /\d/.test(name))
          ?.name.replace(/\p{Cf}/gu, '') ?? null,
    },
  },
  {
    goal: 'Fill in a form',
    app: 'Safari',
    material: { page: FORM },
    plan: {
      steps: [
        { do: 'set', on: 'Customer', value: 'Zoë 東京' },
        { do: 'set', on: 'Loaf', value: 'Rye' },
        { do: 'set', on: 'Sliced', value: 'on' },
        { do: 'press', on: 'Show summary' },
      ],
    },
    check: { expected: 'customer=Zoë 東京&loaf=Rye&sliced=on', find: requests },
  },
  {
    goal: 'Follow a link far down a page',
    app: 'Safari',
    material: { page: `${'<p>Bread is baked every morning.</p>'.repeat(80)}<p><a href="?to=oven">Oven tour</a></p>` },
    plan: { steps: [{ do: 'press', on: { name: 'Oven tour', role: 'link' } }] },
    check: { expected: 'to=oven', find: requests },
  },
  {
    goal: 'Select words in a page',
    app: 'Safari',
    material: { page: '<p>Bread is baked every morning.</p>' },
    plan: {
      steps: [{ do: 'select', on: { text: 'baked every' } }],
      expect: [{ on: { text: 'baked every' }, is: 'selected' }],
    },
  },
  {
    goal: 'Count in a table of 250 rows',
    app: 'Safari',
    material: {
      page: `<table><caption>Loaves</caption><tr><th>Number</th><th>Kind</th></tr>${LOAVES.map(
        (kind, at) => `<tr><td>${at + 1}</td><td>${kind}</td></tr>`,
      ).join('')}</table>`,
    },
    plan: { answer: { count: { where: [{ column: 'Kind', equals: 'Spelt' }] } } },
    check: { expected: `${LOAVES.filter((kind) => kind === 'Spelt').length}`, find: async ({ answer }) => answer },
  },
];
