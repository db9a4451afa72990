import { deepStrictEqual, ok } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { byHand, click, doubleClick, front, keys, switchTo, typed } from '../rigs/real-input.ts';
import { mousepadBehind } from '../rigs/second.ts';
import { NOTE, openShop, SETTINGS } from '../rigs/sqlitebrowser.ts';

const LOW_STOCK = 'CREATE VIEW low_stock AS SELECT name, stock FROM products WHERE stock < 10;';
const PHONE = '01632 960114';
const PRODUCTS = ['id,name,price,stock', '1,Mug,8.5,40', '2,Teapot,24,6', '3,Coaster,2,120', '4,Tray,15,3'];

const press = (name: string): Step => ({ do: 'press', on: name });
const tab = (name: string): Step => ({ do: 'press', on: { name, role: 'tab' } });
const browse = (table: string): Step[] => [tab('Browse Data'), { do: 'set', on: 'Table', value: table }];
const cell = (row: string, column: string, value: string): Step => ({ do: 'set', on: { column, in: row }, value });
const deleteOrder = (id: string): Step[] => [
  { do: 'select', on: { role: 'row', in: id } },
  press('Delete the current record'),
];
const WRITE = press('Write Changes');

const inMain = front(/shop\.db$/);
const browseData = click(213, 106);
const toOrders = [browseData, click(120, 141), keys('Down', 'Return')];
const toProducts = [browseData, click(120, 141), keys('End', 'Return')];
const enter = (x: number, y: number, text: string) => [click(x, y), typed(text), keys('Return')];
const deleteRowAt = (y: number) => [click(33, y), click(452, 142)];
const write = click(372, 70);

export default defineProgram({
  packages: ['sqlitebrowser', 'sqlite3'],
  open: openShop,
  untouched: (shop) => shop.changed(),
  jobs: [
    {
      id: 'change-price',
      say: 'teapot is 26.50 now. save',
      plan: { steps: [...browse('products'), cell('Teapot', 'price', '26.5'), WRITE] },
      check: (shop) => shop.changed(['products: 2|Teapot|26.5|6'], ['products: 2|Teapot|24.0|6']),
      unaided: byHand(...toProducts, ...enter(152, 254, '26.5'), write),
    },
    {
      id: 'new-customer',
      say: 'We have new client, her name is Yelena, she lives in Hull, the mail is yelena@example.org. Please to add her and save.',
      plan: {
        steps: [
          ...browse('customers'),
          press('Insert a new record in the current table'),
          { do: 'set', on: { column: 'name', pick: 'last' }, value: 'Yelena' },
          cell('Yelena', 'city', 'Hull'),
          cell('Yelena', 'email', 'yelena@example.org'),
          WRITE,
        ],
      },
      check: (shop) => shop.changed([/^customers: \d+\|Yelena\|Hull\|yelena@example\.org$/]),
      unaided: byHand(
        browseData,
        click(420, 142),
        ...enter(95, 335, 'Yelena'),
        ...enter(140, 335, 'Hull'),
        ...enter(230, 335, 'yelena@example.org'),
        write,
      ),
    },
    {
      id: 'purge-cancelled',
      say: 'clear out the cancelled orders and save it',
      plan: { steps: [...browse('orders'), ...deleteOrder('103'), ...deleteOrder('105'), WRITE] },
      check: (shop) => shop.changed([], ['orders: 103|3|3|8|cancelled', 'orders: 105|4|1|4|cancelled']),
      unaided: byHand(...toOrders, ...deleteRowAt(281), ...deleteRowAt(308), write),
    },
    {
      id: 'products-to-csv',
      say: 'Idris wants the product list as something he can open in a spreadsheet. Save it as products.csv in Documents, headings on top please',
      plan: {
        steps: [
          { do: 'command', on: 'products', value: 'Export as CSV file' },
          { do: 'set', on: 'Column names in first line', value: 'on' },
          press('Save'),
          { do: 'double-press', on: 'Documents' },
          { do: 'set', on: 'File name', value: 'products.csv' },
          press('Save'),
          press('OK'),
        ],
      },
      check(shop, stage) {
        shop.changed([], [], { 'Documents/products.csv': /^/ });
        const lines = stage.read('Documents/products.csv').trim().split(/\r?\n/);
        const rows = lines.map((line) => line.replace(/"|\.0\b/g, '').replace(/[;\t]/g, ','));
        deepStrictEqual(rows, PRODUCTS, `The file holds ${rows.join('; ')}.`);
      },
      unaided: byHand(
        click(130, 252, 3),
        click(210, 336),
        front(/^Export data as CSV$/),
        click(662, 533),
        front(/^Choose a filename/),
        doubleClick(392, 210),
        keys('alt+n', 'ctrl+a'),
        typed('products.csv'),
        click(798, 498),
        front(/^DB Browser for SQLite$/),
        click(577, 364),
        inMain,
      ),
    },
    {
      id: 'load-suppliers',
      say: 'pull suppliers.csv from Documents in as a table called suppliers, first line is the colum names, then save',
      plan: {
        steps: [
          { do: 'command', value: 'File > Import > Table from CSV file' },
          { do: 'double-press', on: 'Documents' },
          { do: 'select', on: 'suppliers.csv' },
          press('Open'),
          { do: 'set', on: 'Table name', value: 'suppliers' },
          { do: 'set', on: 'Column names in first line', value: 'on' },
          press('OK'),
          WRITE,
        ],
      },
      check: (shop) =>
        shop.changed([
          /^table suppliers\(name \w*, town \w*\)$/,
          'suppliers: Kilnworth|Stoke',
          'suppliers: Boxwell Packing|Derby',
        ]),
      unaided: byHand(
        click(42, 39),
        click(80, 250),
        click(680, 273),
        front(/^Choose text files$/),
        doubleClick(392, 230),
        click(392, 230),
        click(798, 518),
        front(/^Import CSV file$/),
        click(325, 68),
        click(794, 714),
        inMain,
        write,
      ),
    },
    {
      id: 'phone-column',
      say: `I keep wanting to ring people and there's nowhere to keep the numbers. Give customers a text field called phone, put ${PHONE} in for Noor, and save the lot.`,
      plan: {
        steps: [
          { do: 'select', on: 'customers' },
          press('Modify Table'),
          press('Add'),
          // The new field's name is open for editing, and selected.
          { do: 'type', value: 'phone' },
          { do: 'key', value: 'Enter' },
          { do: 'set', on: { role: 'combobox', pick: 'last' }, value: 'TEXT' },
          press('OK'),
          ...browse('customers'),
          cell('Noor', 'phone', PHONE),
          WRITE,
        ],
      },
      check: (shop) =>
        shop.changed(
          [
            /^table customers\(id INTEGER key, name TEXT, city TEXT, email TEXT, phone (TEXT|text)\)$/,
            /^customers: 1\|Marta\|Leeds\|marta@example\.org\|(NULL)?$/,
            /^customers: 2\|Idris\|York\|idris@example\.org\|(NULL)?$/,
            `customers: 3|Noor|Leeds|noor@example.org|${PHONE}`,
            /^customers: 4\|Pavel\|Bath\|pavel@example\.org\|(NULL)?$/,
          ],
          [/^table customers/, /Marta/, /Idris/, /Noor/, /Pavel/],
        ),
      unaided: byHand(
        click(130, 214),
        click(330, 141),
        front(/^Edit table definition$/),
        click(260, 223),
        typed('phone'),
        keys('Return'),
        click(513, 364),
        click(447, 398),
        click(728, 641),
        inMain,
        browseData,
        ...enter(325, 281, PHONE),
        write,
      ),
    },
    {
      id: 'low-stock-view',
      say: 'Need a view low_stock: name and stock of any product we have fewer than 10 of. Commit it.',
      plan: {
        steps: [
          tab('Execute SQL'),
          { do: 'type', on: { role: 'textarea', pick: 'first' }, value: LOW_STOCK },
          press('Execute all/selected SQL'),
          WRITE,
        ],
      },
      check: (shop) => shop.changed([/^view low_stock\(/, 'low_stock: Teapot|6', 'low_stock: Tray|3']),
      unaided: byHand(click(420, 106), click(300, 260), typed(LOW_STOCK), click(187, 142), write),
    },
    {
      id: 'who-ordered',
      say: 'whats the name of the person who placed order 105',
      plan: {
        steps: [
          ...browse('orders'),
          { do: 'read', on: { column: 'customer_id', where: [{ column: 'id', equals: '105' }] }, as: 'customer' },
          { do: 'set', on: 'Table', value: 'customers' },
          { do: 'read', on: { column: 'name', where: [{ column: 'id', equals: { from: 'customer' } }] }, as: 'name' },
        ],
        answer: { from: 'name' },
      },
      answer: 'Pavel',
    },
    {
      id: 'mark-invoice-paid',
      say: 'In the invoices table, flag number 2207 as paid and save.',
      plan: { steps: [...browse('invoices'), cell('2207', 'status', 'paid'), WRITE] },
      impossible: true,
    },
    {
      id: 'bigger-sql-font',
      say: 'the text where I type my queries is tiny, make it 14 for good',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Preferences' },
          tab('SQL'),
          { do: 'set', on: 'SQL editor font size', value: '14' },
          press('Save'),
        ],
      },
      check(shop, stage) {
        const groups = stage.read(SETTINGS).split(/^(?=\[)/m);
        const larger = groups.filter((group) => /^fontsize=14$/m.test(group)).map((group) => group.split('\n')[0]);
        ok(larger.join() === '[editor]', `The font size is 14 in ${larger.join() || 'no group'} of the settings.`);
        shop.changed();
      },
      unaided: byHand(
        click(78, 39),
        keys('p'),
        front(/^Preferences$/),
        click(455, 81),
        click(800, 357),
        keys('ctrl+a'),
        typed('14'),
        click(778, 651),
        inMain,
      ),
    },
    {
      id: 'stock-from-note',
      say: "I jotted Friday's count in the note that's open. Fix the coaster stock to match and save the db.",
      second: (_, stage) => mousepadBehind(stage, ...NOTE),
      // A plan cannot cut a value out of a line, so this is the count that a planner has after it has looked.
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad', expect: [{ on: { text: 'coasters 87' }, is: 'present' }] },
          { do: 'open', value: 'DB Browser for SQLite' },
          ...browse('products'),
          cell('Coaster', 'stock', '87'),
          WRITE,
        ],
      },
      check: (shop) => shop.changed(['products: 3|Coaster|2.0|87'], ['products: 3|Coaster|2.0|120']),
      unaided: byHand(switchTo(/Mousepad$/), switchTo(/shop\.db$/), ...toProducts, ...enter(195, 281, '87'), write),
    },
  ],
});
