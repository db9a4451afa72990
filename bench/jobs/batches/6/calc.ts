import { defineProgram } from '../../job.ts';
import base, { EXPENSES, fill, HEADER, ROWS } from '../../programs/calc.ts';
import { sheetsAre } from '../../rigs/calc-workbook.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { childrenOf, paragraphsOf, within, xmlIn } from '../../rigs/opendocument.ts';

const rowsIn = (file: string) => within(xmlIn(file, 'content.xml'), 'table:table-row');

/** Each comment as its row's item, its column's heading and its text. */
const commentsIn = (file: string) =>
  rowsIn(file).flatMap((row) =>
    childrenOf(row).flatMap((cell, column) =>
      within(cell, 'office:annotation').map((comment) => [
        paragraphsOf(row)[0],
        HEADER[column],
        paragraphsOf(comment).join('\n').trim(),
      ]),
    ),
  );

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'paid-column',
      say: 'put Paid in D1 and write yes in that column for Rent and Electricity, then save',
      plan: { steps: [fill('D1', 'Paid'), fill('D2', 'yes'), fill('D5', 'yes'), SAVE] },
      check({ file }) {
        const yes = paragraphsOf(xmlIn(file, 'content.xml')).find((text) => /^yes$/i.test(text)) ?? 'yes';
        const rows = EXPENSES.map((row) => (['Rent', 'Electricity'].includes(row[0]) ? [...row, yes] : row));
        sheetsAre(file, { Sheet1: [[...HEADER, 'Paid'], ...rows] });
      },
    },
    {
      id: 'drop-category',
      say: 'dont need the Category column anymore, get rid of it completely + save',
      plan: { steps: [{ do: 'select', on: { cell: 'B1' } }, { do: 'command', value: 'Sheet > Delete Columns' }, SAVE] },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS.map((row) => row.toSpliced(1, 1)) }),
    },
    {
      id: 'rent-comment',
      say: 'Please leave a comment on the rent amount saying "Goes up in March", and save the file.',
      plan: {
        steps: [
          { do: 'select', on: { cell: 'C2' } },
          { do: 'command', value: 'Insert > Comment' },
          { do: 'type', value: 'Goes up in March' },
          SAVE,
        ],
      },
      check({ file }) {
        same('The saved comments', commentsIn(file), [['Rent', 'Amount', 'Goes up in March']]);
        sheetsAre(file, { Sheet1: ROWS });
      },
      unaided: ({ keys }) => keys('Right Right Down', 'ctrl+alt+c', ['Goes up in March'], 'Escape', 'ctrl+s'),
    },
    {
      id: 'largest-amount',
      say: 'In E1 type Biggest, and under it a formula for the largest amount. Save.',
      plan: { steps: [fill('E1', 'Biggest'), fill('E2', '=MAX(C2:C6)'), SAVE] },
      check({ file }) {
        const added = ['Biggest', `${Math.max(...EXPENSES.map((row) => row[2]))} by formula`];
        sheetsAre(file, { Sheet1: ROWS.map((row, index) => (added[index] ? [...row, '', added[index]] : row)) });
      },
    },
    {
      id: 'hide-row',
      say: "Hide the bus pass row but don't delete it, save afterwards",
      plan: { steps: [{ do: 'select', on: { cell: 'A4' } }, { do: 'command', value: 'Format > Rows > Hide' }, SAVE] },
      check({ file }) {
        const hidden = rowsIn(file).filter(({ attributes }) => attributes['table:visibility']);
        const items = hidden.map((row) => paragraphsOf(row)[0]);
        same('The hidden rows', items, ['Bus pass']);
        sheetsAre(file, { Sheet1: ROWS });
      },
    },
  ],
});
