import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/calc.ts';
import { sheetsAre } from '../../rigs/calc-workbook.ts';
import { SAVE } from '../../rigs/libreoffice.ts';

const HEADER = ['Item', 'Category', 'Amount'];
const EXPENSES: [string, string, number][] = [
  ['Rent', 'Home', 850],
  ['Groceries', 'Food', 212.5],
  ['Bus pass', 'Travel', 64],
  ['Electricity', 'Home', 91.2],
  ['Coffee', 'Food', 18],
];
const ROWS = [HEADER, ...EXPENSES];

const fill = (cell: string, value: string): Step => ({ do: 'set', on: { cell }, value });

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'yearly-column',
      say: 'Add a column D headed Yearly that multiplies each amount by 12 with a formula, then save.',
      plan: { steps: [fill('D1', 'Yearly'), ...[2, 3, 4, 5, 6].map((row) => fill(`D${row}`, `=C${row}*12`)), SAVE] },
      check({ file }) {
        const rows = EXPENSES.map((row) => [...row, `${Number((row[2] * 12).toFixed(2))} by formula`]);
        sheetsAre(file, { Sheet1: [[...HEADER, 'Yearly'], ...rows] });
      },
    },
    {
      id: 'drop-column',
      say: 'we dont need the category column any more, take it out completely and save',
      plan: { steps: [{ do: 'select', on: { cell: 'B1' } }, { do: 'command', value: 'Sheet > Delete Columns' }, SAVE] },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS.map((row) => row.filter((_, column) => column !== 1)) }),
    },
    {
      id: 'savings-sheet',
      say: "Could you add a second sheet called Savings, with Goal in A1 and 5000 in B1? Save when you're done.",
      plan: {
        steps: [
          { do: 'command', value: 'Sheet > Insert Sheet at End' },
          { do: 'set', on: 'Name', value: 'Savings' },
          { do: 'press', on: 'OK' },
          fill('A1', 'Goal'),
          fill('B1', '5000'),
          SAVE,
        ],
      },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS, Savings: [['Goal', 5000]] }),
    },
    {
      id: 'insert-row',
      say: "I forgot the water bill. It should go right under Rent, on a new row of its own: Water, Home, 38.4. Don't overwrite anything, and save the file",
      plan: {
        steps: [
          { do: 'select', on: { cell: 'A2' } },
          { do: 'command', value: 'Sheet > Insert Rows > Rows Below' },
          fill('A3', 'Water'),
          fill('B3', 'Home'),
          fill('C3', '38.4'),
          SAVE,
        ],
      },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS.toSpliced(2, 0, ['Water', 'Home', 38.4]) }),
    },
    {
      id: 'which-category',
      say: 'wich category is the bus pass in',
      plan: {
        steps: [{ do: 'read', on: { column: 'Category', in: 'Bus pass' }, as: 'category' }],
        answer: { from: 'category' },
      },
      answer: 'Travel',
    },
  ],
});
