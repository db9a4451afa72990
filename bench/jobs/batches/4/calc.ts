import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/calc.ts';
import { sheetsAre } from '../../rigs/calc-workbook.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { childrenOf, paragraphsOf, within, xmlIn } from '../../rigs/opendocument.ts';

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
      say: 'Add a column called Yearly right after Amount that works out each amount times 12, with formulas. save when done',
      plan: { steps: [fill('D1', 'Yearly'), ...[2, 3, 4, 5, 6].map((row) => fill(`D${row}`, `=C${row}*12`)), SAVE] },
      check({ file }) {
        const rows = EXPENSES.map((row) => [...row, `${Number((row[2] * 12).toFixed(2))} by formula`]);
        sheetsAre(file, { Sheet1: [[...HEADER, 'Yearly'], ...rows] });
      },
    },
    {
      id: 'delete-row',
      say: 'i dont take the bus any more, get rid of that row and save',
      plan: { steps: [{ do: 'select', on: { cell: 'A4' } }, { do: 'command', value: 'Sheet > Delete Rows' }, SAVE] },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS.toSpliced(3, 1) }),
    },
    {
      id: 'comment',
      say: 'Insert a comment on the Rent amount saying Goes up in June, then save.',
      plan: {
        steps: [
          { do: 'select', on: { cell: 'C2' } },
          { do: 'command', value: 'Insert > Comment' },
          { do: 'type', value: 'Goes up in June' },
          { do: 'key', value: 'Escape' },
          SAVE,
        ],
      },
      check({ file }) {
        const comments = within(xmlIn(file, 'content.xml'), 'table:table-cell').flatMap((cell) =>
          childrenOf(cell)
            .filter(({ tag }) => tag === 'office:annotation')
            .map((comment) => `${cell.attributes['office:value']}: ${paragraphsOf(comment).join(' ').trim()}`),
        );
        same('The comments', comments, ['850: Goes up in June']);
        sheetsAre(file, { Sheet1: ROWS });
      },
      unaided: ({ keys }) => keys('Right Right Down ctrl+alt+c', ['Goes up in June'], 'Escape', 'ctrl+s'),
    },
    {
      id: 'electricity-question',
      say: 'how much am I spending on electricity?',
      plan: {
        steps: [{ do: 'read', on: { column: 'Amount', in: 'Electricity' }, as: 'amount' }],
        answer: { from: 'amount' },
      },
      answer: '91.2',
    },
  ],
});
