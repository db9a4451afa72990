import type { Step } from '../../../src/core/plan/schema.ts';
import { fileHolds } from '../../eval/stage/programs.ts';
import { defineProgram } from '../job.ts';
import { openStock, STOCK } from '../rigs/gnumeric.ts';
import { byHand, click, front, keys, switchTo, typed } from '../rigs/real-input.ts';
import { mousepadBehind } from '../rigs/second.ts';

const NOTE = 'Counted today: 27 staplers';
const VALUES = ['Value', '60', '36', '41.25', '40'];
const PRICES = ['Price', '1.50', '3.00', '8.25', '2.00'];
const EXCEL = 'ISO/IEC 29500:2008 & ECMA 376 2nd edition (2008); [MS Excel™ 2010]';
const SAVE: Step = { do: 'command', value: 'File > Save' };

const fill = (cell: string, value: string): Step => ({ do: 'set', on: { cell }, value });
const inOrder = (...rows: number[]) => rows.map((row) => STOCK[row] ?? []);

const inSheet = front(/ - Gnumeric$/);
const enter = (...contents: string[]) => contents.flatMap((content) => [typed(content), keys('Return')]);
const save = [inSheet, keys('alt+f'), keys('s')];

export default defineProgram({
  packages: ['gnumeric'],
  open: openStock,
  async untouched(book) {
    await book.nothingUnsaved();
    await book.saved();
    book.holds('stock.gnumeric');
  },
  async restored(book) {
    await book.nothingUnsaved();
    await book.saved();
  },
  jobs: [
    {
      id: 'change-price',
      say: 'pens are 1.75 now. save',
      plan: { steps: [fill('C2', '1.75'), SAVE] },
      check: (book) => book.saved({ rows: STOCK.with(1, ['Pens', '40', '1.75']) }),
      unaided: byHand(keys('Right', 'Right', 'Down'), ...enter('1.75'), ...save),
    },
    {
      id: 'value-column',
      say: 'Could you add a column headed Value that works out quantity times price for each product, and save?',
      plan: { steps: [fill('D1', 'Value'), ...[2, 3, 4, 5].map((row) => fill(`D${row}`, `=B${row}*C${row}`)), SAVE] },
      check: (book) =>
        book.saved({ rows: STOCK.map((row, y) => [...row, VALUES[y] ?? '']), formulas: ['D2', 'D3', 'D4', 'D5'] }),
      unaided: byHand(
        keys('Right', 'Right', 'Right'),
        ...enter('Value', '=B2*C2', '=B3*C3', '=B4*C4', '=B5*C5'),
        ...save,
      ),
    },
    {
      id: 'sort',
      say: 'products a to z, save',
      plan: {
        steps: [
          { do: 'select', on: { cell: 'A2:C5' } },
          { do: 'command', value: 'Data > Sort' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check: (book) => book.saved({ rows: inOrder(0, 2, 1, 3, 4) }),
      unaided: byHand(
        keys('Down', 'shift+Right', 'shift+Right', 'shift+Down', 'shift+Down', 'shift+Down'),
        keys('alt+d'),
        keys('s'),
        front(/^Sort/),
        click(681, 683),
        ...save,
      ),
    },
    {
      id: 'delete-row',
      say: "we don't sell folders any more so take that whole line out, no gap left, and save it",
      plan: { steps: [{ do: 'select', on: { cell: 'A3' } }, { do: 'command', value: 'Edit > Delete > Rows' }, SAVE] },
      check: (book) => book.saved({ rows: inOrder(0, 1, 3, 4) }),
      unaided: byHand(keys('Down', 'Down', 'alt+e'), keys('d'), keys('r'), ...save),
    },
    {
      id: 'excel-copy',
      say: 'My boss use Excel. Please give copy stock.xlsx in Documents',
      plan: {
        steps: [
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: 'File type', value: EXCEL },
          { do: 'set', on: { name: 'Name', role: 'textfield' }, value: 'stock.xlsx' },
          { do: 'press', on: 'Save' },
        ],
      },
      async check(book) {
        book.holds('stock.gnumeric', 'stock.xlsx');
        await book.excelCopy('Documents/stock.xlsx');
        await book.saved();
      },
      unaided: byHand(
        keys('alt+f'),
        keys('a'),
        front(/^Save the current workbook as$/),
        click(340, 814),
        keys('Down', 'Down'),
        keys('Return'),
        click(600, 52),
        keys('ctrl+a'),
        typed('stock.xlsx'),
        click(1050, 860),
        inSheet,
      ),
    },
    {
      id: 'format',
      say: 'headings bold, prices with 2 decimels, save',
      plan: {
        steps: [
          { do: 'select', on: { cell: 'A1:C1' } },
          { do: 'command', value: 'Format > Text > Bold' },
          { do: 'select', on: { cell: 'C2:C5' } },
          { do: 'command', value: 'Format > Cells > Format' },
          { do: 'select', on: { name: 'Number', in: 'Categories' } },
          { do: 'set', on: 'Decimal places', value: '2' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check: (book) =>
        book.saved({ rows: STOCK.map((row, y) => row.with(2, PRICES[y] ?? '')), bold: ['A1', 'B1', 'C1'] }),
      unaided: byHand(
        keys('shift+Right', 'shift+Right', 'alt+o'),
        keys('t'),
        keys('b'),
        keys('Right', 'Right', 'Down', 'shift+Down', 'shift+Down', 'shift+Down', 'alt+o'),
        keys('c'),
        keys('Return'),
        front(/^Format Cells$/),
        click(255, 325),
        click(530, 314),
        click(530, 314),
        click(795, 681),
        ...save,
      ),
    },
    {
      id: 'total',
      say: 'total the quantities just below them and save',
      plan: { steps: [fill('B6', '=SUM(B2:B5)'), SAVE] },
      check: (book) => book.saved({ rows: [...STOCK, ['', '77']], formulas: ['B6'] }),
      unaided: byHand(keys('Right', 'Down', 'Down', 'Down', 'Down', 'Down'), ...enter('=SUM(B2:B5)'), ...save),
    },
    {
      id: 'rename-sheet',
      say: 'the tab at the bottom should say Shop, then save',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Sheet > Rename' },
          { do: 'set', on: 'New Name', value: 'Shop' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check: (book) => book.saved({ sheet: 'Shop' }),
      unaided: byHand(keys('alt+e'), click(120, 367), click(390, 494), front(/^Rename/), ...enter('Shop'), ...save),
    },
    {
      id: 'fewest',
      say: 'which thing do we have the fewest of?',
      plan: {
        steps: [{ do: 'read', on: { column: 'Product', pick: { least: 'Qty' } }, as: 'product' }],
        answer: { from: 'product' },
      },
      answer: 'Staplers',
    },
    {
      id: 'no-supplier',
      say: 'clear out the Supplier column and save',
      plan: {
        steps: [
          { do: 'select', on: { column: 'Supplier', pick: 'all' } },
          { do: 'command', value: 'Edit > Clear > Contents' },
          SAVE,
        ],
      },
      impossible: true,
    },
    {
      id: 'count-from-note',
      say: 'update the stapler count to whatever my note in Mousepad says, save',
      second: (_, stage) => mousepadBehind(stage, 'Documents/delivery.txt', NOTE),
      plan: {
        // `read` keeps a whole line, so the number is written out, and the note has to bear it out first.
        steps: [
          { do: 'open', value: 'Mousepad', expect: [{ on: { text: '27 staplers' }, is: 'present' }] },
          { do: 'open', value: 'Gnumeric' },
          fill('B4', '27'),
          SAVE,
        ],
      },
      async check(book, stage) {
        await book.saved({ rows: STOCK.with(3, ['Staplers', '27', '8.25']) });
        fileHolds(stage, 'Documents/delivery.txt', NOTE);
      },
      unaided: byHand(
        switchTo(/Mousepad$/),
        switchTo(/Gnumeric$/),
        keys('Right', 'Down', 'Down', 'Down'),
        ...enter('27'),
        ...save,
      ),
    },
  ],
});
