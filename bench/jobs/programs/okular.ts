import { ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { clipboardIs, homeWith } from '../rigs/home-files.ts';
import { bookmarksIn, hasKdeSetting, kdeSetting } from '../rigs/kde-files.ts';
import { type Annotation, annotationsIn, baseline, plainPdf } from '../rigs/plain-pdf.ts';
import { mousepadBehind } from '../rigs/second.ts';
import { byHand } from '../rigs/xdotool-lines.ts';

const LEASE = 'Documents/lease.pdf';
const PAGES = [
  ['Rental Agreement', 'Reference: RA-48213'],
  ['Payments', 'Rent is 950 per month.', 'The deposit is 1425.'],
  ['House Rules', 'No pets are allowed.'],
  ['Ending the Lease', 'Notice period is 60 days.'],
];
const A_PDF = /^%PDF/;
/** Drags across the first line under the heading of the page in view. */
const SWEEP = ['mousemove 238 244 mousedown 1', 'mousemove 300 244 sleep 0.3 mousemove 430 244', 'mouseup 1'];

const toPage = (page: number): Step[] => [
  { do: 'command', value: 'Go > Go to Page' },
  { do: 'set', on: { role: 'spinbutton', name: 'Page' }, value: String(page) },
  { do: 'press', on: 'OK' },
];
const saveNamed = (name: string): Step[] => [
  { do: 'set', on: 'File name', value: name },
  { do: 'press', on: 'Save' },
];

function hasWords(name: string, text: string, pages: string[][]): void {
  const words = text.trim().replace(/\s+/g, ' ');
  ok(words === pages.flat().join(' '), `${name} reads '${words}'.`);
}

async function hasPages(stage: Stage, name: string, pages: string[][]): Promise<void> {
  const count = Number(/^Pages: +(\d+)/m.exec(await tool(stage.desktop, 'pdfinfo', stage.path(name)))?.[1]);
  ok(count === pages.length, `${name} has ${count} pages.`);
  hasWords(name, await tool(stage.desktop, 'pdftotext', stage.path(name), '-'), pages);
}

function hasOneAnnotation(stage: Stage, name: string, fits: (annotation: Annotation) => boolean): void {
  const found = annotationsIn(readFileSync(stage.path(name), 'latin1'));
  ok(found.length === 1 && found.every(fits), `${name} has the annotations ${JSON.stringify(found)}.`);
}

/** The sentence runs from 72 to 198 points, and Okular's highlighter stops two letters short of its end for anyone. */
function marksThePets({ kind, page, box, colour }: Annotation): boolean {
  const [left = 0, bottom = 0, right = 0, top = 0] = box;
  const covers = left < 76 && right > 185 && bottom < baseline(1) + 2 && top > baseline(1) && top < baseline(0);
  return kind === 'Highlight' && page === 3 && covers && colour.join() === '1,1,0';
}

export default defineProgram({
  packages: ['ghostscript', 'okular', 'breeze-icon-theme', 'poppler-utils'],
  async open(stage) {
    const home = homeWith(stage, {
      [LEASE]: plainPdf(PAGES),
      'Documents/receipt.pdf': plainPdf([['Receipt', 'Paid with thanks.']]),
    });
    await stage.program(['okular', stage.path(LEASE)], /^lease\.pdf.*Okular$/);
    return home;
  },
  async untouched(home, stage) {
    home.changed();
    ok(!(await stage.windows()).some(({ title }) => title.includes('*')), 'Okular has unsaved changes.');
  },
  jobs: [
    {
      id: 'notice-period',
      say: 'how much notice do i have to give before moving out?',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Find' },
          { do: 'set', on: { role: 'textfield', name: 'Find' }, value: 'notice' },
          { do: 'read', on: { text: 'Notice period' }, as: 'notice' },
        ],
        answer: { from: 'notice' },
      },
      answer: '60 days',
    },
    {
      id: 'highlight',
      say: 'Please mark the sentence about pets in yellow and save.',
      plan: {
        steps: [
          ...toPage(3),
          { do: 'press', on: 'Yellow Highlighter' },
          { do: 'select', on: { text: 'No pets are allowed.' } },
          { do: 'command', value: 'File > Save' },
        ],
      },
      async check(home, stage) {
        hasOneAnnotation(stage, LEASE, marksThePets);
        await hasPages(stage, LEASE, PAGES);
        home.changed({ [LEASE]: A_PDF });
      },
      unaided: (_, stage) => byHand(stage, 'key ctrl+g', 'type 3', 'key Return', 'key 1', ...SWEEP, 'key ctrl+s'),
    },
    {
      id: 'bookmark',
      say: 'bookmark the payments page',
      plan: { steps: [...toPage(2), { do: 'command', value: 'Bookmarks > Add Bookmark' }] },
      check(home, stage) {
        const marks = bookmarksIn(stage, '.local/share/okular/bookmarks.xml');
        // Pages count from 0 there.
        ok(marks.length === 1 && /\/lease\.pdf#1(;|$)/.test(marks.join()), `The bookmarks are [${marks}].`);
        home.changed();
      },
    },
    {
      id: 'export-text',
      say: 'i need just the words out of this, as lease.txt in Documents',
      plan: {
        steps: [{ do: 'command', value: 'File > Export As > Plain Text' }, ...saveNamed('~/Documents/lease.txt')],
      },
      check(home, stage) {
        home.changed({ 'Documents/lease.txt': /./ });
        hasWords('lease.txt', stage.read('Documents/lease.txt'), PAGES);
      },
    },
    {
      id: 'extract-pages',
      say: 'My flatmate only cares about the money and the rules, so make a pdf of only pages 2 and 3, call it extract.pdf in Documents',
      plan: {
        steps: [
          { do: 'command', value: 'File > Print' },
          { do: 'set', on: 'Output file', value: 'Documents/extract.pdf' },
          { do: 'press', on: 'Options >>' },
          { do: 'press', on: { role: 'radio', name: 'Pages from' } },
          { do: 'set', on: { role: 'spinbutton', pick: 1 }, value: '2' },
          { do: 'set', on: { role: 'spinbutton', pick: 2 }, value: '3' },
          { do: 'press', on: 'Print' },
        ],
      },
      async check(home, stage) {
        home.changed({ 'Documents/extract.pdf': A_PDF });
        await hasPages(stage, 'Documents/extract.pdf', PAGES.slice(1, 3));
      },
    },
    {
      id: 'note',
      say: 'stick a note on page 2 saying Ask about bills, save as lease-notes.pdf next to the original',
      plan: {
        steps: [
          ...toPage(2),
          { do: 'command', value: 'Tools > Annotations' },
          { do: 'press', on: 'Pop-up Note' },
          { do: 'press', on: { text: 'Payments' } },
          { do: 'type', value: 'Ask about bills' },
          { do: 'command', value: 'File > Save As' },
          ...saveNamed('lease-notes.pdf'),
        ],
      },
      check(home, stage) {
        const name = 'Documents/lease-notes.pdf';
        home.changed({ [name]: A_PDF });
        hasOneAnnotation(
          stage,
          name,
          ({ kind, page, text }) => /Text$/.test(kind) && page === 2 && text === 'Ask about bills',
        );
      },
      unaided: (_, stage) =>
        byHand(
          stage,
          'key ctrl+g',
          'type 2',
          'key Return',
          'key 6',
          'mousemove 500 244 click 1',
          'type Ask',
          'key space a b o u t space b i l l s',
          'key ctrl+shift+s',
          'type lease-notes.pdf',
          'key Return',
        ),
    },
    {
      id: 'copy-reference',
      say: 'copy the referance number',
      plan: {
        steps: [
          { do: 'command', value: 'Tools > Text Selection' },
          { do: 'select', on: { text: 'RA-48213' } },
          { do: 'command', value: 'Edit > Copy' },
        ],
      },
      async check(home, stage) {
        await clipboardIs(stage, 'RA-48213');
        home.changed();
      },
    },
    {
      id: 'invert-colours',
      say: 'The white page hurts my eyes in the night, make the colours opposite please',
      plan: {
        steps: [
          { do: 'command', value: 'Settings > Configure Okular' },
          { do: 'select', on: 'Accessibility' },
          { do: 'set', on: 'Change colors', value: 'on' },
          { do: 'press', on: 'OK' },
        ],
      },
      check(home, stage) {
        hasKdeSetting(stage, 'okularpartrc', 'Document', 'ChangeColors', 'true');
        const mode = kdeSetting(stage, 'okularpartrc', 'Document', 'RenderMode') ?? 'Inverted';
        ok(mode === 'Inverted', `The colour mode is ${mode}.`);
        home.changed();
      },
    },
    {
      id: 'open-receipt',
      say: 'pull up the receipt, its in the same folder',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'set', on: 'File name', value: 'receipt.pdf' },
          { do: 'press', on: 'Open' },
        ],
      },
      async check(home, stage) {
        const titles = (await stage.windows()).map(({ title }) => title);
        ok(
          titles.some((title) => /receipt\.pdf.*Okular$/.test(title)),
          `The windows are ${titles.join(', ')}.`,
        );
        home.changed();
      },
    },
    {
      id: 'edit-text',
      say: 'the rent is wrong, edit the actual text to say 900, not a note on top',
      plan: {
        steps: [
          ...toPage(2),
          { do: 'set', on: { text: '950' }, value: '900' },
          { do: 'command', value: 'File > Save' },
        ],
      },
      impossible: true,
    },
    {
      id: 'copy-to-editor',
      say: 'copy the deposit sentence into mousepad and save it as deposit.txt in Documents',
      second: (_, stage) => mousepadBehind(stage),
      plan: {
        steps: [
          ...toPage(2),
          { do: 'read', on: { text: 'The deposit is' }, as: 'sentence' },
          { do: 'open', value: 'Mousepad' },
          { do: 'type', on: { role: 'textarea' }, value: { from: 'sentence' } },
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: { role: 'textfield', name: 'Name' }, value: '~/Documents/deposit.txt' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (home) => home.changed({ 'Documents/deposit.txt': /^\s*The deposit is 1425\.\s*$/ }),
    },
  ],
});
