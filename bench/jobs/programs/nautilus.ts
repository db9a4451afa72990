import { ok } from 'node:assert';
import { existsSync, mkdirSync } from 'node:fs';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { filesUnder, userFolders, watchFiles } from '../rigs/gtk-home.ts';
import { GTK4, mousepadBehind } from '../rigs/second.ts';

const TRASH = '.local/share/Trash/files';
const BOOKMARKS = '.config/gtk-3.0/bookmarks';
const PHOTO = 'Documents/IMG_2041.jpg';
const NOTES = 'Call the plumber';
const LEASE = 'The lease runs for a year.';
const INVOICES = ['invoice-march.pdf', 'invoice-april.pdf'];
const RECIPES = ['bread.txt', 'curry.txt', 'soup.txt'];

const pdf = (name: string) =>
  [
    '%PDF-1.4',
    `% ${name}`,
    '1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj',
    '2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj',
    '3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>endobj',
    'trailer<</Root 1 0 R>>',
    '%%EOF',
  ].join('\n');
const recipe = (name: string) => `How to make ${name.replace('.txt', '')}.`;

/** The changes that put this before each invoice's name. */
const invoicesAs = (prefix: string) =>
  Object.fromEntries(
    INVOICES.flatMap((name) => [
      [`Documents/${name}`, null],
      [`Documents/${prefix}${name}`, pdf(name)],
    ]),
  );

const SELECT_INVOICES: Step = { do: 'select', on: { text: 'invoice-', pick: 'all' } };
const NAME = { role: 'textfield' } as const;

const inDocuments = (stage: Stage, script: string) => tool(stage.desktop, 'sh', '-ec', `cd ~/Documents; ${script}`);

async function open(stage: Stage) {
  userFolders(stage);
  mkdirSync(stage.path('Documents/Archive'));
  for (const name of INVOICES) stage.write(`Documents/${name}`, pdf(name));
  for (const name of RECIPES) stage.write(`Documents/Recipes/${name}`, recipe(name));
  stage.write('Documents/notes.txt', NOTES);
  await tool(stage.desktop, 'convert', '-size', '320x240', 'gradient:skyblue-khaki', stage.path(PHOTO));
  stage.write(`${TRASH}/lease.txt`, LEASE);
  stage.write(
    '.local/share/Trash/info/lease.txt.trashinfo',
    `[Trash Info]\nPath=${stage.path('Documents/lease.txt')}\nDeletionDate=${new Date().toISOString().slice(0, 19)}\n`,
  );
  stage.write('.config/mimeapps.list', '[Default Applications]\ntext/plain=org.xfce.mousepad.desktop\n');
  const files = watchFiles(stage, 'Documents', 'Pictures', TRASH);
  const photo = filesUnder(stage, 'Documents')[PHOTO] ?? '';
  await stage.program([...GTK4, 'nautilus', stage.path('Documents')], /^Documents$/);
  return { files, photo };
}

export default defineProgram({
  packages: ['nautilus', 'gvfs', 'unzip'],
  open,
  untouched: ({ files }) => files(),
  jobs: [
    {
      id: 'rename',
      say: 'call the photo beach.jpg instead',
      plan: {
        steps: [
          { do: 'command', on: 'IMG_2041.jpg', value: 'Rename' },
          { do: 'set', on: NAME, value: 'beach.jpg' },
          { do: 'press', on: 'Rename' },
        ],
      },
      check: ({ files, photo }) => files({ [PHOTO]: null, 'Documents/beach.jpg': photo }),
      unaided: (_, stage) => inDocuments(stage, 'mv IMG_2041.jpg beach.jpg'),
    },
    {
      id: 'into-new-folder',
      say: 'The invoices are cluttering things up, make a folder Bills here and put both of them in there',
      plan: {
        steps: [
          SELECT_INVOICES,
          { do: 'command', on: 'invoice-march.pdf', value: 'New Folder with Selection' },
          { do: 'set', on: 'Folder name', value: 'Bills' },
          { do: 'press', on: 'Create' },
        ],
      },
      check: ({ files }) => files({ 'Documents/Bills/': '', ...invoicesAs('Bills/') }),
      unaided: (_, stage) => inDocuments(stage, 'mkdir Bills; mv *.pdf Bills'),
    },
    {
      id: 'trash',
      say: 'bin notes.txt',
      plan: { steps: [{ do: 'command', on: 'notes.txt', value: 'Move to Trash' }] },
      check: ({ files }) => files({ 'Documents/notes.txt': null, [`${TRASH}/notes.txt`]: NOTES }),
      unaided: (_, stage) => inDocuments(stage, 'gio trash notes.txt'),
    },
    {
      id: 'restore',
      say: 'oh no i deleted the lease by acident, get it back',
      plan: {
        steps: [
          { do: 'press', on: 'Trash' },
          { do: 'command', on: 'lease.txt', value: 'Restore From Trash' },
        ],
      },
      check: ({ files }) => files({ 'Documents/lease.txt': LEASE, [`${TRASH}/lease.txt`]: null }),
      unaided: (_, stage) => inDocuments(stage, 'gio trash --restore trash:///lease.txt'),
    },
    {
      id: 'zip',
      say: 'Could you zip up Recipes as family-recipes.zip so I can send it to my sister?',
      plan: {
        steps: [
          { do: 'command', on: 'Recipes', value: 'Compress' },
          { do: 'set', on: 'Archive name', value: 'family-recipes' },
          { do: 'press', on: 'Create' },
        ],
      },
      async check({ files }, stage) {
        files({ 'Documents/family-recipes.zip': /^PK/ });
        const zip = stage.path('Documents/family-recipes.zip');
        const listed = (await tool(stage.desktop, 'unzip', '-Z1', zip)).split('\n');
        const names = listed.map((name) => name.replace(/^Recipes\//, '')).filter(Boolean);
        ok(names.sort().join() === RECIPES.join(), `The archive holds ${listed.join(', ')}.`);
      },
      unaided: (_, stage) => inDocuments(stage, 'python3 -m zipfile -c family-recipes.zip Recipes'),
    },
    {
      id: 'copy-photo',
      say: 'I want the photo be also in Pictures, but it must stay here too',
      plan: {
        steps: [
          { do: 'command', on: 'IMG_2041.jpg', value: 'Copy to' },
          { do: 'press', on: 'Pictures' },
          { do: 'press', on: 'Select' },
        ],
      },
      check: ({ files, photo }) => files({ 'Pictures/IMG_2041.jpg': photo }),
      unaided: (_, stage) => inDocuments(stage, 'cp IMG_2041.jpg ../Pictures'),
    },
    {
      id: 'count-recipes',
      say: 'how many recipes have I got in that folder?',
      plan: { steps: [{ do: 'double-press', on: 'Recipes' }], answer: { count: { text: '.txt' } } },
      answer: '3',
    },
    {
      id: 'bookmark',
      say: 'pin Recipes to the left side',
      plan: {
        steps: [
          { do: 'double-press', on: 'Recipes' },
          { do: 'command', value: 'Add to Bookmarks' },
        ],
      },
      check({ files }, stage) {
        const listed = existsSync(stage.path(BOOKMARKS)) ? stage.read(BOOKMARKS).trim() : '';
        const address = `file://${stage.path('Documents/Recipes')}`;
        ok([address, `${address} Recipes`].includes(listed), `The bookmarks are ${JSON.stringify(listed)}.`);
        files();
      },
    },
    {
      id: 'batch-rename',
      say: 'put 2024- in front of both invoice names',
      plan: {
        steps: [
          SELECT_INVOICES,
          { do: 'command', on: 'invoice-march.pdf', value: 'Rename' },
          { do: 'type', on: NAME, at: 'start', value: '2024-' },
          { do: 'press', on: 'Rename' },
        ],
      },
      check: ({ files }) => files(invoicesAs('2024-')),
    },
    {
      id: 'may-invoice',
      say: 'move the May invoice to Archive',
      plan: { steps: [{ do: 'drag', on: 'invoice-may.pdf', to: 'Archive' }] },
      impossible: true,
    },
    {
      id: 'edit-and-file',
      say: 'open my notes in mousepad, add Buy stamps as a second line and save, then file it away in Archive',
      second: (_, stage) => mousepadBehind(stage),
      plan: {
        steps: [
          { do: 'double-press', on: 'notes.txt' },
          { do: 'open', value: 'Mousepad' },
          { do: 'type', on: { role: 'textarea' }, at: 'end', value: '\nBuy stamps' },
          { do: 'command', value: 'File > Save' },
          { do: 'open', value: 'Files' },
          { do: 'drag', on: 'notes.txt', to: 'Archive' },
        ],
      },
      check: ({ files }) =>
        files({ 'Documents/notes.txt': null, 'Documents/Archive/notes.txt': `${NOTES}\nBuy stamps` }),
    },
  ],
});
