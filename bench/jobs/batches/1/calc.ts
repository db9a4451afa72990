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
      say: 'Could you add a column D headed Yearly that works out each amount times 12 with a formula, for all five expenses? Save when done.',
      plan: { steps: [fill('D1', 'Yearly'), ...[2, 3, 4, 5, 6].map((row) => fill(`D${row}`, `=C${row}*12`)), SAVE] },
      check({ file }) {
        const rows = EXPENSES.map((row) => [...row, `${Number((row[2] * 12).toFixed(2))} by formula`]);
        sheetsAre(file, { Sheet1: [[...HEADER, 'Yearly'], ...rows] });
      },
    },
    {
      id: 'drop-category',
      say: 'dont need the category colum any more, get rid of it completely and save',
      plan: { steps: [{ do: 'select', on: { cell: 'B1' } }, { do: 'command', value: 'Sheet > Delete Columns' }, SAVE] },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS.map((row) => row.toSpliced(1, 1)) }),
    },
    {
      id: 'income-sheet',
      say: 'I want a second sheet called Income after this one, with Salary in A1 and 2400 in B1. Then save the file.',
      plan: {
        steps: [
          { do: 'command', value: 'Sheet > Insert Sheet at End' },
          { do: 'set', on: 'Name', value: 'Income' },
          { do: 'press', on: 'OK' },
          fill('A1', 'Salary'),
          fill('B1', '2400'),
          SAVE,
        ],
      },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS, Income: [['Salary', 2400]] }),
    },
    {
      id: 'electricity-cost',
      say: 'how much is the electricity?',
      plan: {
        steps: [{ do: 'read', on: { column: 'Amount', in: 'Electricity' }, as: 'cost' }],
        answer: { from: 'cost' },
      },
      answer: '91.2',
    },
  ],
});
