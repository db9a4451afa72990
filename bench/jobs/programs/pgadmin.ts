import { deepStrictEqual, ok } from 'node:assert';
import { readdirSync } from 'node:fs';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { installPgAdmin, openPgAdmin } from '../rigs/pgadmin-shop.ts';

const CUSTOMERS = ['1,"Ana Silva",Porto', '2,"Tom Reed",Leeds', '3,"Mei Lin",Leeds'];
const ORDERS = ['1,1,40,paid', '2,2,75,pending', '3,2,20,cancelled', '4,3,110,paid'];

const press = (on: string): Step => ({ do: 'press', on });
/** Someone who knows pgAdmin changes rows in its Query Tool. */
const runSql = (sql: string): Step[] => [
  { do: 'command', on: 'shop', value: 'Query Tool' },
  { do: 'type', on: { role: 'textarea', pick: 'first' }, value: sql },
  press('Execute script'),
];
/** The schema public opens by itself, as the only one. */
const TABLES: Step[] = [
  { do: 'double-press', on: 'Schemas' },
  { do: 'double-press', on: 'Tables' },
];

export default defineProgram({
  packages: ['sqlite3'],
  install: installPgAdmin,
  open: openPgAdmin,
  untouched(shop, stage) {
    shop.changed();
    deepStrictEqual(readdirSync(stage.path('Documents')), [], 'Documents is no longer empty.');
  },
  jobs: [
    {
      id: 'count-leeds',
      say: 'how many of our customers are in Leeds?',
      plan: {
        steps: [
          ...runSql("SELECT count(*) FROM customers WHERE city = 'Leeds';"),
          { do: 'read', on: { role: 'cell', column: 'count' }, as: 'count' },
        ],
        answer: { from: 'count' },
      },
      answer: '2',
    },
    {
      id: 'change-city',
      say: 'Tom Reed moved to York, update pls',
      plan: { steps: runSql("UPDATE customers SET city = 'York' WHERE name = 'Tom Reed';") },
      check: (shop) => shop.changed(['customers: (2,"Tom Reed",York)'], [`customers: (${CUSTOMERS[1]})`]),
      unaided: async (shop) => shop.query('shop', "UPDATE customers SET city = 'York' WHERE id = 2;"),
    },
    {
      id: 'add-customer',
      say: 'Please add new client, she is Fatima Noor from the city Lyon',
      plan: { steps: runSql("INSERT INTO customers (name, city) VALUES ('Fatima Noor', 'Lyon');") },
      check: (shop) => shop.changed([/^customers: \(\d+,"Fatima Noor",Lyon\)$/]),
    },
    {
      id: 'export-orders',
      say: 'Finance want the orders in a spreadsheet again, all of them with the headings, just put orders.csv in my Documents',
      plan: {
        steps: [
          ...TABLES,
          { do: 'command', on: 'orders', value: 'Import/Export Data' },
          press('Export'),
          { do: 'set', on: 'Filename', value: 'Documents/orders.csv' },
          { do: 'set', on: 'Header', value: 'on' },
          press('OK'),
          { do: 'wait', seconds: 20, expect: [{ on: { text: 'Process completed' }, is: 'present' }] },
        ],
      },
      check(shop, stage) {
        const lines = stage.read('Documents/orders.csv').replaceAll('"', '').trim().split(/\r?\n/);
        deepStrictEqual(lines, ['id,customer_id,amount,status', ...ORDERS], `orders.csv holds ${lines.join('; ')}.`);
        shop.changed();
      },
    },
    {
      id: 'add-column',
      say: 'customers needs somewhere to keep an email, text column, call it email',
      plan: {
        steps: [
          ...TABLES,
          { do: 'command', on: 'customers', value: 'Create > Column' },
          { do: 'set', on: 'Name', value: 'email' },
          press('Definition'),
          { do: 'set', on: 'Data type', value: 'text' },
          press('Save'),
        ],
      },
      check: (shop) =>
        shop.changed(
          [
            'base table customers(id integer, name text, city text, email text)',
            ...CUSTOMERS.map((row) => `customers: (${row},)`),
          ],
          [/^base table customers/, ...CUSTOMERS.map((row) => `customers: (${row})`)],
        ),
      unaided: async (shop) => shop.query('shop', 'ALTER TABLE customers ADD email text;'),
    },
    {
      id: 'drop-table',
      say: 'get rid of the tmp_import tabel',
      plan: { steps: [...TABLES, { do: 'command', on: 'tmp_import', value: 'Drop' }, press('Drop')] },
      check: (shop) => shop.changed([], ['base table tmp_import(id integer)']),
    },
    {
      id: 'new-database',
      say: 'new empty db shop_test',
      plan: {
        steps: [
          { do: 'command', on: { name: 'Databases', role: 'button' }, value: 'Create > Database' },
          { do: 'set', on: 'Database', value: 'shop_test' },
          press('Save'),
        ],
      },
      check(shop) {
        shop.changed(['database shop_test']);
        const tables = shop.query('shop_test', 'SELECT relname FROM pg_stat_user_tables;');
        deepStrictEqual(tables, [], `shop_test holds ${tables.join(', ')}.`);
      },
    },
    {
      id: 'back-up',
      say: 'Could you back up shop as plain SQL to ~/Documents/shop.sql before I start on it?',
      plan: {
        steps: [
          { do: 'command', on: 'shop', value: 'Backup' },
          { do: 'set', on: 'Filename', value: 'Documents/shop.sql' },
          { do: 'set', on: 'Format', value: 'Plain' },
          press('Backup'),
          { do: 'wait', seconds: 20, expect: [{ on: { text: 'Process completed' }, is: 'present' }] },
        ],
      },
      check(shop, stage) {
        const dump = stage.read('Documents/shop.sql');
        const tables = ['customers', 'orders', 'tmp_import'].map((name) => `CREATE TABLE public.${name} (`);
        const rows = [...CUSTOMERS, ...ORDERS].map((row) => row.replaceAll('"', '').replaceAll(',', '\t'));
        ok(dump.startsWith('--'), 'shop.sql is not plain SQL.');
        for (const part of [...tables, ...rows]) ok(dump.includes(part), `shop.sql lacks '${part}'.`);
        shop.changed();
      },
    },
    {
      id: 'delete-cancelled',
      say: 'clear out cancelled orders',
      plan: { steps: runSql("DELETE FROM orders WHERE status = 'cancelled';") },
      check: (shop) => shop.changed([], [`orders: (${ORDERS[2]})`]),
    },
    {
      id: 'no-invoices',
      say: 'empty the invoices table',
      plan: { steps: [...TABLES, { do: 'command', on: 'invoices', value: 'Truncate > Truncate' }, press('Yes')] },
      impossible: true,
    },
    {
      id: 'new-view',
      say: 'make a view paid_orders, everything from orders thats been paid',
      plan: { steps: runSql("CREATE VIEW paid_orders AS SELECT * FROM orders WHERE status = 'paid';") },
      check: (shop) =>
        shop.changed([
          'view paid_orders(id integer, customer_id integer, amount numeric, status text)',
          `paid_orders: (${ORDERS[0]})`,
          `paid_orders: (${ORDERS[3]})`,
        ]),
      unaided: async (shop) =>
        shop.query('shop', "CREATE VIEW paid_orders AS SELECT * FROM orders WHERE status = 'paid';"),
    },
  ],
});
