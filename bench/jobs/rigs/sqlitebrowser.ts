import { chmodSync, mkdirSync } from 'node:fs';
import type { Stage } from '../../eval/stage/stage.ts';
import { sqliteRows, watchFacts } from './facts.ts';
import { type Changes, homeWith } from './home-files.ts';
import { rest } from './real-input.ts';

export const SETTINGS = '.config/sqlitebrowser/sqlitebrowser.conf';
export const NOTE = ['Documents/note.txt', 'Stock count Friday: coasters 87, mugs 40\n'] as const;
const DATABASE = 'Documents/shop.db';

const SHOP = `
CREATE TABLE customers(id INTEGER PRIMARY KEY, name TEXT, city TEXT, email TEXT);
INSERT INTO customers VALUES (1, 'Marta', 'Leeds', 'marta@example.org'), (2, 'Idris', 'York', 'idris@example.org'),
  (3, 'Noor', 'Leeds', 'noor@example.org'), (4, 'Pavel', 'Bath', 'pavel@example.org');
CREATE TABLE products(id INTEGER PRIMARY KEY, name TEXT, price REAL, stock INTEGER);
INSERT INTO products VALUES (1, 'Mug', 8.5, 40), (2, 'Teapot', 24, 6), (3, 'Coaster', 2, 120), (4, 'Tray', 15, 3);
CREATE TABLE orders(id INTEGER PRIMARY KEY, customer_id INTEGER, product_id INTEGER, qty INTEGER, status TEXT);
INSERT INTO orders VALUES (101, 1, 1, 2, 'shipped'), (102, 2, 2, 1, 'open'), (103, 3, 3, 8, 'cancelled'),
  (104, 1, 4, 1, 'open'), (105, 4, 1, 4, 'cancelled');`;

/** Each table and view with its columns, and each of its rows, as they are committed. */
function factsOf(file: string): string[] {
  const objects = sqliteRows(file, "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'");
  const queries = objects.map((object) => {
    const [type, name] = object.split('|');
    const heading = `SELECT '${type} ${name}(' || group_concat(name || ' ' || type || iif(pk, ' key', ''), ', ') || ')'
      FROM pragma_table_info('${name}');`;
    return type === 'table' || type === 'view'
      ? `${heading} SELECT '${name}:', * FROM "${name}";`
      : `SELECT '${object}';`;
  });
  return sqliteRows(file, queries.join('')).map((row) => row.replace(':|', ': '));
}

export async function openShop(stage: Stage) {
  const file = stage.path(DATABASE);
  mkdirSync(stage.path('Documents'));
  sqliteRows(file, SHOP);
  chmodSync(file, 0o644);
  const home = homeWith(stage, {
    'Documents/suppliers.csv': 'name,town\nKilnworth,Stoke\nBoxwell Packing,Derby\n',
    [NOTE[0]]: NOTE[1],
  });
  // With no default location, the picker of an export starts at the root of the machine's files.
  const location = `[db]\ndefaultlocation=${stage.desktop.home}\nsavedefaultlocation=1\n`;
  stage.write(SETTINGS, `[checkversion]\nenabled=false\n${location}`);
  await stage.program(['sqlitebrowser', file], /shop\.db$/);
  await rest();
  const facts = watchFacts(() => factsOf(file));
  return {
    /** Throws unless these are the only changes to the database and the user's files. Pending ones leave a journal. */
    changed(added: (string | RegExp)[] = [], gone: (string | RegExp)[] = [], files: Changes = {}) {
      facts.changed(added, gone);
      home.changed({ [DATABASE]: /^SQLite/, ...files });
    },
  };
}
