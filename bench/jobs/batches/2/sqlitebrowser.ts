import { deepStrictEqual, ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/sqlitebrowser.ts';
import { sqliteRows } from '../../rigs/facts.ts';

const CUSTOMERS = [
  '1|Marta|Leeds|marta@example.org',
  '2|Idris|York|idris@example.org',
  '3|Noor|Leeds|noor@example.org',
  '4|Pavel|Bath|pavel@example.org',
];

const press = (name: string): Step => ({ do: 'press', on: name });
const tab = (name: string): Step => ({ do: 'press', on: { name, role: 'tab' } });
const WRITE = press('Write Changes');

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'change-city',
      say: 'Pavel moved to Bristol, pls update his record and save',
      plan: {
        steps: [
          tab('Browse Data'),
          { do: 'set', on: 'Table', value: 'customers' },
          { do: 'set', on: { column: 'city', in: 'Pavel' }, value: 'Bristol' },
          WRITE,
        ],
      },
      check: (shop) =>
        shop.changed(['customers: 4|Pavel|Bristol|pavel@example.org'], ['customers: 4|Pavel|Bath|pavel@example.org']),
    },
    {
      id: 'status-index',
      say: 'Add an index called idx_orders_status on the status column of orders, then write the changes.',
      plan: {
        steps: [
          tab('Execute SQL'),
          {
            do: 'type',
            on: { role: 'textarea', pick: 'first' },
            value: 'CREATE INDEX idx_orders_status ON orders (status);',
          },
          press('Execute all/selected SQL'),
          WRITE,
        ],
      },
      check(shop, stage) {
        shop.changed(['index|idx_orders_status']);
        const columns = sqliteRows(
          stage.path('Documents/shop.db'),
          "SELECT info.name FROM pragma_index_list('orders') list, pragma_index_info(list.name) info WHERE NOT list.partial",
        );
        ok(columns.join() === 'status', `The indexed columns of orders are [${columns}].`);
      },
    },
    {
      id: 'drop-orders',
      say: "we don't need the orders table any more. get rid of the whole thing and commit",
      plan: { steps: [{ do: 'select', on: 'orders' }, press('Delete Table'), press('Yes'), WRITE] },
      check: (shop) =>
        shop.changed(
          [],
          [/^table orders\(/, ...[101, 102, 103, 104, 105].map((id) => new RegExp(`^orders: ${id}\\|`))],
        ),
    },
    {
      id: 'customers-to-json',
      say: 'Export the customers table as JSON to Documents/customers.json',
      plan: {
        steps: [
          { do: 'command', value: 'File > Export > Table(s) to JSON' },
          { do: 'select', on: 'customers' },
          press('Save'),
          { do: 'set', on: 'File name', value: 'Documents/customers.json' },
          press('Save'),
          press('OK'),
        ],
      },
      check(shop, stage) {
        shop.changed([], [], { 'Documents/customers.json': /^\s*\[/ });
        const records: Record<string, unknown>[] = JSON.parse(stage.read('Documents/customers.json'));
        const rows = records.map(({ id, name, city, email }) => [id, name, city, email].join('|')).sort();
        deepStrictEqual(rows, CUSTOMERS, `The file holds ${rows.join('; ')}.`);
      },
    },
  ],
});
