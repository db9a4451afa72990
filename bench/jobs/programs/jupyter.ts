import { ok } from 'node:assert';
import { readdirSync } from 'node:fs';
import { until } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { holding, openNotebooks, SALES } from '../rigs/jupyter.ts';
import { byHand, click, front, type Input, keys, typed } from '../rigs/real-input.ts';

const BEST_DAY = 'print(max(sales))';

const command = (value: string): Step => ({ do: 'command', value });
const button = (name: string): Step => ({ do: 'press', on: { name, role: 'button' } });
const cell = (text: string): Step => ({ do: 'press', on: { text } });
const tick = (file: string): Step => ({ do: 'set', on: { role: 'checkbox', in: file }, value: 'on' });
const waitFor = (text: string): Step => ({ do: 'wait', expect: [{ on: { text }, is: 'present' }] });
const RUN_ALL = command('Cell > Run All');
const SAVE = command('File > Save and Checkpoint');
const TAX_CELL = cell('print(sum(sales) * tax_rate)');
const DEBUG_CELL = cell('print("debug here")');

const fileMenu = click(106, 147);
const insertMenu = click(282, 147);
const cellMenu = click(343, 147);
const save = [fileMenu, click(170, 319)];
const runAll = [cellMenu, click(360, 253)];
const run = click(337, 181);
const taxCell = click(700, 404);
const debugCell = click(700, 476);
const downloaded: Input = (stage) => until('a download', () => readdirSync(stage.path('Downloads')).length > 0);

export default defineProgram({
  packages: ['jupyter-notebook', 'python3-ipykernel'],
  open: openNotebooks,
  untouched: (notebooks) => notebooks.changed(),
  jobs: [
    {
      id: 'new-rate-rerun',
      say: 'tax went up to 25%. change it, run the whole thing again, save',
      plan: { steps: [{ do: 'set', on: { text: '0.2' }, value: '0.25' }, RUN_ALL, waitFor('111.5'), SAVE] },
      check: (notebooks) =>
        notebooks.salesAre(SALES.with(2, 'tax_rate = 0.25').with(3, 'print(sum(sales) * tax_rate) => 111.5')),
      unaided: byHand(
        click(700, 362),
        keys('shift+Left', 'shift+Left', 'shift+Left'),
        typed('0.25'),
        ...runAll,
        ...save,
      ),
    },
    {
      id: 'drop-debug-cell',
      say: 'get rid of that debug bit at the botom and save',
      plan: { steps: [DEBUG_CELL, command('Edit > Delete Cells'), SAVE] },
      check: (notebooks) => notebooks.salesAre(SALES.slice(0, 4)),
      unaided: byHand(debugCell, click(160, 147), click(195, 302), ...save),
    },
    {
      id: 'add-heading',
      say: 'Could you put a second-level heading that says Tax owed just above where it prints the tax? A proper text one, not a code comment. Then save.',
      plan: {
        steps: [
          TAX_CELL,
          command('Insert > Insert Cell Above'),
          { do: 'type', on: { role: 'textarea', pick: 3 }, value: '## Tax owed' },
          command('Cell > Cell Type > Markdown'),
          button('Run'),
          SAVE,
        ],
      },
      check: (notebooks) => notebooks.salesAre(SALES.toSpliced(3, 0, 'markdown: ## Tax owed')),
      unaided: byHand(
        taxCell,
        insertMenu,
        click(320, 179),
        click(700, 404),
        typed('## Tax owed'),
        cellMenu,
        click(380, 343),
        click(655, 368),
        run,
        ...save,
      ),
    },
    {
      id: 'add-best-day',
      say: 'Please add in the end one new cell with print(max(sales)) and make it to work so I see the number, then save.',
      plan: {
        steps: [
          DEBUG_CELL,
          command('Insert > Insert Cell Below'),
          { do: 'type', on: { role: 'textarea', pick: 'last' }, value: BEST_DAY },
          // The kernel is fresh, so the cells above have to run too.
          RUN_ALL,
          waitFor('[5]'),
          SAVE,
        ],
      },
      check: (notebooks) => notebooks.salesAre([...SALES, `${BEST_DAY} => 143`]),
      unaided: byHand(debugCell, insertMenu, click(320, 204), click(700, 549), typed(BEST_DAY), ...runAll, ...save),
    },
    {
      id: 'strip-outputs',
      say: 'about to commit this, blank all the results but keep the code. save',
      plan: { steps: [command('Cell > All Output > Clear'), SAVE] },
      check: (notebooks) => notebooks.salesAre(SALES.map((one) => one.replace(/ => .*/, ''))),
      unaided: byHand(cellMenu, click(380, 410), click(668, 459), ...save),
    },
    {
      id: 'fresh-notebook',
      say: 'Start a new python notebook next to this one, call it hours, have it work out 37.5 * 4 and save it with the result showing',
      plan: {
        steps: [
          command('File > New Notebook > Python 3 (ipykernel)'),
          waitFor('Untitled1'),
          command('File > Rename'),
          { do: 'set', on: 'Enter a new notebook name', value: 'hours' },
          button('Rename'),
          { do: 'type', on: { role: 'textarea' }, value: '37.5 * 4' },
          button('Run'),
          waitFor('150.0'),
          SAVE,
        ],
      },
      check: (notebooks) => notebooks.changed([/^hours\.ipynb: python3\n+(print\()?37\.5 ?\* ?4\)? => 150\.0$/]),
      unaided: byHand(
        fileMenu,
        click(150, 179),
        click(370, 179),
        front(/^Untitled1/),
        fileMenu,
        click(135, 294),
        click(600, 241),
        keys('ctrl+a'),
        typed('hours'),
        click(847, 302),
        front(/^hours/),
        click(700, 254),
        typed('37.5 * 4'),
        run,
        ...save,
      ),
    },
    {
      id: 'tidy-folder',
      say: "My notebooks folder is getting messy. The untitled one can go in the bin, there's nothing in it, and scratch I might want some day so tuck that into archive.",
      plan: {
        steps: [
          { do: 'press', on: { name: 'Home Page - Select or create a notebook', role: 'tab' } },
          tick('Untitled.ipynb'),
          button('Delete selected'),
          button('Delete'),
          tick('scratch.ipynb'),
          button('Move'),
          { do: 'set', on: 'Enter a new destination directory path for this item', value: '/archive' },
          button('Move'),
        ],
      },
      check: (notebooks) =>
        notebooks.changed(
          [holding('archive/scratch.ipynb', ['x = 1'])],
          [holding('scratch.ipynb', ['x = 1']), holding('Untitled.ipynb', [])],
        ),
      unaided: byHand(
        click(390, 20),
        front(/^Home Page/),
        click(108, 378),
        click(437, 199),
        click(852, 252),
        click(108, 345),
        click(240, 199),
        click(600, 241),
        keys('ctrl+a'),
        typed('/archive'),
        click(856, 302),
      ),
    },
    {
      id: 'html-for-colleague',
      say: "Bea doesn't have jupyter, download this as a web page I can give her",
      plan: { steps: [command('File > Download as > HTML (.html)'), waitFor('sales.html')] },
      check(notebooks) {
        notebooks.downloadedPageHas('Weekly sales');
        notebooks.changed();
      },
      unaided: byHand(fileMenu, click(150, 427), click(385, 451), downloaded),
    },
    {
      id: 'current-rate',
      say: 'what tax rate is this using',
      plan: { steps: [{ do: 'read', on: { text: 'tax_rate =' }, as: 'rate' }], answer: { from: 'rate' } },
      answer: '0.2',
    },
    {
      id: 'switch-to-r',
      say: 'Flip this notebook over to the R kernel, please.',
      plan: { steps: [command('Kernel > Change kernel > R')] },
      impossible: true,
    },
    {
      id: 'number-lines',
      say: 'can i have the lines numbered in all the cells',
      plan: { steps: [command('View > Toggle Line Numbers')] },
      check(notebooks) {
        ok(notebooks.numbersLines(), 'Line numbers are off.');
        notebooks.changed();
      },
      unaided: byHand(click(218, 147), click(275, 228)),
    },
  ],
});
