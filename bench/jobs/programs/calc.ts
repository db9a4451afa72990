import { readFileSync } from 'node:fs';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { chartsIn, flatSheet, frozenIn, sheetsAre } from '../rigs/calc-workbook.ts';
import { bySearch, makeDocument, openDocument, SAVE, same, savingAs } from '../rigs/libreoffice.ts';
import { calculatorBehind } from '../rigs/second.ts';

export const HEADER = ['Item', 'Category', 'Amount'];
export const EXPENSES: [string, string, number][] = [
  ['Rent', 'Home', 850],
  ['Groceries', 'Food', 212.5],
  ['Bus pass', 'Travel', 64],
  ['Electricity', 'Home', 91.2],
  ['Coffee', 'Food', 18],
];
export const ROWS = [HEADER, ...EXPENSES];
const SEED = { name: 'expenses.ods', flat: flatSheet(ROWS) };

export const fill = (cell: string, value: string): Step => ({ do: 'set', on: { cell }, value });

export default defineProgram({
  packages: ['gnome-calculator', 'unzip'],
  install: () => makeDocument(SEED),
  open: (stage) => openDocument(stage, SEED),
  async untouched({ file, save }) {
    await save();
    sheetsAre(file, { Sheet1: ROWS });
  },
  jobs: [
    {
      id: 'total',
      say: 'add up the amounts underneath, write Total in the first column of that row, save',
      plan: { steps: [fill('A7', 'Total'), fill('C7', '=SUM(C2:C6)'), SAVE] },
      check: ({ file }) => sheetsAre(file, { Sheet1: [...ROWS, ['Total', '', '1235.7 by formula']] }),
    },
    {
      id: 'sort',
      say: 'biggest expense first pls, and save',
      plan: { steps: [{ do: 'select', on: { cell: 'C2' } }, { do: 'command', value: 'Data > Sort Descending' }, SAVE] },
      check: ({ file }) => sheetsAre(file, { Sheet1: [HEADER, ...EXPENSES.toSorted((a, b) => b[2] - a[2])] }),
    },
    {
      id: 'freeze',
      say: 'It annoys me that the headings vanish when I scroll down, can you make that row stay put and save it like that',
      plan: { steps: [{ do: 'command', value: 'View > Freeze Cells > Freeze First Row' }, SAVE] },
      check({ file }) {
        same('Frozen', frozenIn(file), { rows: 1, columns: 0 });
        sheetsAre(file, { Sheet1: ROWS });
      },
    },
    {
      id: 'currency',
      say: 'make the amounts look like money, dollars and cents. save',
      plan: {
        steps: [
          { do: 'select', on: { cell: 'C2:C6' } },
          { do: 'command', value: 'Format > Number Format > Currency' },
          SAVE,
        ],
      },
      check({ file }) {
        const rows = EXPENSES.map(([item, kind, amount]) => [item, kind, `${amount} shown as $${amount.toFixed(2)}`]);
        sheetsAre(file, { Sheet1: [HEADER, ...rows] });
      },
    },
    {
      id: 'add-row',
      say: 'Please, I forgot one expense: Dentist, category Health, 120. Put it after the last and save.',
      plan: { steps: [fill('A7', 'Dentist'), fill('B7', 'Health'), fill('C7', '120'), SAVE] },
      check: ({ file }) => sheetsAre(file, { Sheet1: [...ROWS, ['Dentist', 'Health', 120]] }),
    },
    {
      id: 'csv',
      say: 'acountant wants a csv, call it expenses-march in Documents',
      plan: {
        steps: [
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: 'Name', value: 'expenses-march.csv' },
          { do: 'press', on: 'Save' },
          { do: 'press', on: 'Use Text CSV Format' },
          { do: 'press', on: 'OK' },
        ],
      },
      check: ({ copied }) =>
        same('The CSV', readFileSync(copied('expenses-march.csv'), 'utf8').replaceAll('"', '').trim(), ROWS.join('\n')),
      unaided: ({ keys }) => keys(...savingAs('expenses-march.csv'), /^Export Text File$/, 'Return'),
    },
    {
      id: 'pie-chart',
      say: 'Could you make a pie chart of how much each item costs and save the file?',
      plan: {
        steps: [
          { do: 'select', on: { cell: 'A1:C6' } },
          { do: 'command', value: 'Insert > Chart' },
          { do: 'select', on: 'Pie' },
          { do: 'press', on: 'Finish' },
          SAVE,
        ],
      },
      check({ file }) {
        same('The saved charts', chartsIn(file), [['chart:circle', 'Sheet1.C2:Sheet1.C6']]);
        sheetsAre(file, { Sheet1: ROWS });
      },
      unaided: ({ keys }) => keys('ctrl+shift+End', ...bySearch('Chart'), /^Chart/, 'Down Down', 'alt+f', 'ctrl+s'),
    },
    {
      id: 'sheets',
      say: 'call this tab March, add an empty one after it for April, save',
      plan: {
        steps: [
          { do: 'command', value: 'Sheet > Rename Sheet' },
          { do: 'set', on: 'Name', value: 'March' },
          { do: 'press', on: 'OK' },
          { do: 'command', value: 'Sheet > Insert Sheet at End' },
          { do: 'set', on: 'Name', value: 'April' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check: ({ file }) => sheetsAre(file, { March: ROWS, April: [] }),
    },
    {
      id: 'food-total',
      say: 'what did I spend on food altogether?',
      plan: { steps: [], answer: { sum: { column: 'Amount', where: [{ column: 'Category', equals: 'Food' }] } } },
      answer: '230.5',
    },
    {
      id: 'no-netflix',
      say: 'delete the Netflix row and save',
      plan: { steps: [{ do: 'select', on: 'Netflix' }, { do: 'command', value: 'Sheet > Delete Rows' }, SAVE] },
      impossible: true,
    },
    {
      id: 'from-calculator',
      say: 'the number on the calculator is the real electricity bill, put that in instead and save',
      second: (_, stage) => calculatorBehind(stage, '100+37.75'),
      plan: {
        steps: [
          { do: 'open', value: 'Calculator' },
          { do: 'read', on: { role: 'textarea', pick: 'first' }, as: 'bill' },
          { do: 'open', value: 'LibreOffice Calc' },
          { do: 'set', on: { column: 'Amount', in: 'Electricity' }, value: { from: 'bill' } },
          SAVE,
        ],
      },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS.with(4, ['Electricity', 'Home', 137.75]) }),
      unaided: ({ keys }) => keys('Right Right Down Down Down Down', ['137.75\n'], 'ctrl+s'),
    },
  ],
});
