import { deepStrictEqual, ok } from 'node:assert';
import { existsSync, statSync } from 'node:fs';
import { tool } from '../../../../e2e/harness/desktop.ts';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import { settingsAre, userFolders } from '../../rigs/gtk-home.ts';
import { type Changes, type Files, homeWith, TRASH } from '../../rigs/home-files.ts';
import { byHand, click, doubleClick, front, keys, rest, typed } from '../../rigs/real-input.ts';

const FILES: Files = {
  'Desktop/': '',
  'Downloads/timetable.txt': 'Buses leave on the hour.\n',
  'Documents/backup.sh': '#!/bin/sh\necho Backing up\n',
  'Documents/budget.csv': 'item,cost\nrent,640\n',
  'Documents/receipt-chemist.txt': 'Plasters 3.20\n',
  'Documents/receipt-garage.txt': 'Two tyres 118.00\n',
  'Documents/Untitled 1.txt': 'Passport\nCharger\n',
  'Documents/Invoices/invoice-january.txt': 'January: 410.00\n',
  'Documents/Invoices/invoice-february.txt': 'February: 385.00\n',
  'Documents/Invoices/invoice-march.txt': 'March: 520.00\n',
  [`${TRASH}lease.txt`]: 'The flat is let for twelve months.\n',
  [`${TRASH}old-menu.txt`]: 'Soup of the day\n',
};
const PREFERENCES = {
  'click-policy': 'double',
  'executable-text-activation': 'ask',
  'default-folder-viewer': 'icon-view',
  'always-use-browser': 'true',
  'confirm-trash': 'true',
  'enable-delete': 'false',
};
const BOOKMARK_FILES = ['.config/gtk-3.0/bookmarks', '.gtk-bookmarks'];

const PASTE: Step = { do: 'command', value: 'Edit > Paste' };
const named = (value: string): Step[] => [
  { do: 'type', value },
  { do: 'key', value: 'Enter' },
];

const intoInvoices = [doubleClick(256, 192), front(/^Invoices/)];

const moved = (from: string, to: string): Changes => ({ [from]: null, [to]: FILES[from] });

interface Expected {
  files?: Changes;
  modes?: Record<string, number>;
  preferences?: Record<string, string>;
  bookmarks?: string[];
}

async function open(stage: Stage) {
  userFolders(stage);
  const places = 'XDG_DESKTOP_DIR="$HOME/Desktop"\nXDG_DOWNLOAD_DIR="$HOME/Downloads"\n';
  stage.write('.config/user-dirs.dirs', stage.read('.config/user-dirs.dirs') + places);
  const home = homeWith(stage, FILES);
  await stage.program(['caja', '--no-desktop', stage.path('Documents')], /^Documents/);
  await rest();
  return {
    /** Throws unless these are the only changes to the files, the preferences and the bookmarks. */
    holds({ files, modes, preferences, bookmarks = [] }: Expected = {}) {
      home.changed(files, modes);
      settingsAre(stage, 'org/mate/caja/preferences', PREFERENCES, preferences);
      const file = BOOKMARK_FILES.find((name) => existsSync(stage.path(name)));
      const found = [...((file && stage.read(file).match(/^\S+/gm)) || [])];
      const expected = bookmarks.map((folder) => `file://${stage.path(folder)}`);
      deepStrictEqual(found, expected, `The bookmarks are [${found}], not [${expected}].`);
    },
  };
}

export default defineProgram({
  // The trash is gvfs's.
  packages: ['caja', 'gvfs'],
  open,
  untouched: (caja) => caja.holds(),
  jobs: [
    {
      id: 'gather-receipts',
      say: 'make a folder called Receipts in here and put both of the receipt files in it',
      plan: {
        steps: [
          { do: 'command', value: 'File > Create Folder' },
          ...named('Receipts'),
          { do: 'command', value: 'Edit > Select Items Matching' },
          { do: 'set', on: 'Pattern', value: 'receipt-*' },
          { do: 'press', on: 'OK' },
          { do: 'command', value: 'Edit > Cut' },
          { do: 'double-press', on: 'Receipts' },
          PASTE,
        ],
      },
      check: (caja) =>
        caja.holds({
          files: {
            'Documents/Receipts/': '',
            ...moved('Documents/receipt-chemist.txt', 'Documents/Receipts/receipt-chemist.txt'),
            ...moved('Documents/receipt-garage.txt', 'Documents/Receipts/receipt-garage.txt'),
          },
        }),
      unaided: byHand(
        keys('ctrl+shift+n'),
        typed('Receipts'),
        keys('Return'),
        keys('ctrl+s'),
        front(/^Select Items/),
        typed('receipt-*'),
        keys('Return'),
        front(/^Documents/),
        keys('ctrl+x'),
        doubleClick(417, 192),
        front(/^Receipts/),
        keys('ctrl+v'),
      ),
    },
    {
      id: 'rename',
      say: "Could you rename 'Untitled 1.txt' to 'packing list.txt', please?",
      // The name is selected without its extension.
      plan: { steps: [{ do: 'command', on: 'Untitled 1.txt', value: 'Rename' }, ...named('packing list')] },
      check: (caja) => caja.holds({ files: moved('Documents/Untitled 1.txt', 'Documents/packing list.txt') }),
      unaided: byHand(click(417, 192), keys('F2'), typed('packing list'), keys('Return')),
    },
    {
      id: 'restore',
      say: 'I threw away lease.txt by mistake yesterday, can you get it back to where it was',
      plan: {
        steps: [
          { do: 'command', value: 'Go > Trash' },
          { do: 'command', on: 'lease.txt', value: 'Restore' },
        ],
      },
      check: (caja) => caja.holds({ files: moved(`${TRASH}lease.txt`, 'lease.txt') }),
      unaided: (_, stage) => tool(stage.desktop, 'gio', 'trash', '--restore', 'trash:///lease.txt'),
    },
    {
      id: 'executable',
      say: 'backup.sh wont run, says permision denied. make it executable',
      plan: {
        steps: [
          { do: 'command', on: 'backup.sh', value: 'Properties' },
          { do: 'press', on: { name: 'Permissions', role: 'tab' } },
          { do: 'set', on: 'Allow executing file as program', value: 'on' },
          { do: 'press', on: 'Close' },
        ],
      },
      check(caja, stage) {
        const mode = statSync(stage.path('Documents/backup.sh')).mode & 0o777;
        ok((mode & ~0o011) === 0o744, `backup.sh has mode ${mode.toString(8)}.`);
        caja.holds({ modes: { 'Documents/backup.sh': mode } });
      },
      unaided: (_, stage) => tool(stage.desktop, 'chmod', '+x', stage.path('Documents/backup.sh')),
    },
    {
      id: 'single-click',
      say: 'Please, I want that files and folders open with only one click, not two clicks.',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Preferences' },
          { do: 'press', on: { name: 'Behavior', role: 'tab' } },
          { do: 'set', on: 'Single click to open items', value: 'on' },
          { do: 'press', on: 'Close' },
        ],
      },
      check: (caja) => caja.holds({ preferences: { 'click-policy': 'single' } }),
    },
    {
      id: 'bookmark',
      say: 'Bookmark the Invoices folder',
      plan: {
        steps: [
          { do: 'double-press', on: 'Invoices' },
          { do: 'command', value: 'Bookmarks > Add Bookmark' },
        ],
      },
      check: (caja) => caja.holds({ bookmarks: ['Documents/Invoices'] }),
      unaided: byHand(...intoInvoices, keys('ctrl+d')),
    },
    {
      id: 'copy-invoice',
      say: "My accountant wants the March invoice, it's in the Invoices folder. Put a copy of it in Downloads and leave the original where it is.",
      plan: {
        steps: [
          { do: 'double-press', on: 'Invoices' },
          { do: 'command', on: 'invoice-march.txt', value: 'Copy' },
          { do: 'press', on: 'Downloads' },
          PASTE,
        ],
      },
      check: (caja) =>
        caja.holds({ files: { 'Downloads/invoice-march.txt': FILES['Documents/Invoices/invoice-march.txt'] } }),
      unaided: byHand(
        ...intoInvoices,
        click(578, 192),
        keys('ctrl+c'),
        click(95, 286),
        front(/^Downloads/),
        keys('ctrl+v'),
      ),
    },
  ],
});
