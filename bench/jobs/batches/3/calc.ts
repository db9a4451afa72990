import { ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/calc.ts';
import { sheetsAre } from '../../rigs/calc-workbook.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { propertiesOf, styleNamed, within, xmlIn } from '../../rigs/opendocument.ts';

const HEADER = ['Item', 'Category', 'Amount'];
const EXPENSES: [string, string, number][] = [
  ['Rent', 'Home', 850],
  ['Groceries', 'Food', 212.5],
  ['Bus pass', 'Travel', 64],
  ['Electricity', 'Home', 91.2],
  ['Coffee', 'Food', 18],
];
const ROWS = [HEADER, ...EXPENSES];
const YEARLY = [10200, 2550, 768, 1094.4, 216];

const fill = (cell: string, value: string): Step => ({ do: 'set', on: { cell }, value });

/** Counted from 0. */
const hiddenColumns = (file: string) =>
  within(xmlIn(file, 'content.xml'), 'table:table-column')
    .flatMap(({ attributes }) =>
      Array(Number(attributes['table:number-columns-repeated'] ?? 1)).fill(attributes['table:visibility']),
    )
    .flatMap((visibility, place) => (visibility === 'collapse' ? [place] : []));

function pageOf(file: string): Record<string, string> {
  const [content, styles] = [xmlIn(file, 'content.xml'), xmlIn(file, 'styles.xml')];
  const sheet = styleNamed(content, within(content, 'table:table')[0]?.attributes['table:style-name']);
  const master = styleNamed(styles, sheet?.attributes['style:master-page-name'] ?? 'Default', 'style:master-page');
  return propertiesOf(styleNamed(styles, master?.attributes['style:page-layout-name'], 'style:page-layout'));
}

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'yearly-column',
      say: 'Add a column D headed Yearly that works out each amount times 12 with a formula, for all five expenses. Save when done.',
      plan: { steps: [fill('D1', 'Yearly'), ...[2, 3, 4, 5, 6].map((row) => fill(`D${row}`, `=C${row}*12`)), SAVE] },
      check: ({ file }) =>
        sheetsAre(file, {
          Sheet1: [[...HEADER, 'Yearly'], ...EXPENSES.map((row, place) => [...row, `${YEARLY[place]} by formula`])],
        }),
    },
    {
      id: 'row-in-between',
      say: 'i forgot the internet bill. put it in a new row right under Rent (Internet, Home, 35) and save',
      plan: {
        steps: [
          { do: 'select', on: { cell: 'A2' } },
          { do: 'command', value: 'Sheet > Insert Rows > Rows Below' },
          fill('A3', 'Internet'),
          fill('B3', 'Home'),
          fill('C3', '35'),
          SAVE,
        ],
      },
      check: ({ file }) => sheetsAre(file, { Sheet1: ROWS.toSpliced(2, 0, ['Internet', 'Home', 35]) }),
    },
    {
      id: 'hide-column',
      say: 'Could you please hide the Category column, without deleting it, and then save the file?',
      plan: {
        steps: [{ do: 'select', on: { cell: 'B1' } }, { do: 'command', value: 'Format > Columns > Hide' }, SAVE],
      },
      check({ file }) {
        same('The hidden columns', hiddenColumns(file), [1]);
        sheetsAre(file, { Sheet1: ROWS });
      },
    },
    {
      id: 'landscape',
      say: 'this needs to print sideways on the paper, set that up and save it',
      plan: {
        steps: [
          { do: 'command', value: 'Format > Page Style' },
          { do: 'press', on: { name: 'Page', role: 'tab' } },
          { do: 'set', on: 'Landscape', value: 'on' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        ok(pageOf(file)['style:print-orientation'] === 'landscape', 'The saved page is upright.');
        sheetsAre(file, { Sheet1: ROWS });
      },
    },
  ],
});
