import { deepStrictEqual, ok } from 'node:assert';
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openBrowser } from '../../../e2e/harness/desktop.ts';
import type { Step, Value } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { sqliteRows, watchFacts } from '../rigs/facts.ts';
import { servePhp, serverFolder } from '../rigs/loopback-server.ts';
import { mousepadBehind } from '../rigs/second.ts';

const LIBRARY = `
CREATE TABLE books(id INTEGER PRIMARY KEY, title TEXT, author TEXT, copies INTEGER);
INSERT INTO books VALUES (1, 'Emma', 'Jane Austen', 3), (2, 'Dracula', 'Bram Stoker', 0), (3, 'Persuasion', 'Jane Austen', 2);
CREATE TABLE members(id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO members VALUES (1, 'Omar'), (2, 'Greta');
CREATE TABLE scratch(note TEXT);
INSERT INTO scratch VALUES ('a'), ('b');`;
const BOOKS = ['1|Emma|Jane Austen|3', '2|Dracula|Bram Stoker|0', '3|Persuasion|Jane Austen|2'];
const MEMBERS = ['members(id INTEGER key, name TEXT)', 'members: 1|Omar', 'members: 2|Greta'];

/** Each table's columns, and each of its rows. */
function factsOf(file: string): string[] {
  const tables = sqliteRows(file, "SELECT name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'");
  const queries = tables.map(
    (name) => `SELECT '${name}(' || group_concat(name || ' ' || type || iif(pk, ' key', ''), ', ') || ')'
      FROM pragma_table_info('${name}'); SELECT '${name}:', * FROM "${name}";`,
  );
  return sqliteRows(file, queries.join('')).map((row) => row.replace(':|', ': '));
}

async function open(stage: Stage) {
  const folder = serverFolder(stage, 'phpliteadmin');
  const data = join(folder, 'data');
  for (const one of [data, stage.path('Downloads')]) mkdirSync(one);
  const file = join(data, 'library.db');
  sqliteRows(file, LIBRARY);
  // It reads the settings that lie beside it. With no password, everyone is signed in.
  copyFileSync('/usr/share/phpliteadmin/phpliteadmin.php', join(folder, 'index.php'));
  writeFileSync(join(folder, 'phpliteadmin.config.php'), `<?php $password = ''; $directory = '${data}';`);
  // Debian's launcher leads to the machine's own web server, which a run must not reach.
  stage.write('.local/share/applications/phpliteadmin.desktop', '[Desktop Entry]\nType=Application\nHidden=true\n');
  await openBrowser(stage.desktop, `${await servePhp(stage, folder, folder)}/index.php`, /^phpLiteAdmin/);
  return watchFacts(() => factsOf(file));
}

const follow = (name: string, row?: string): Step => ({
  do: 'press',
  on: { name, role: 'link', ...(row && { in: row }) },
});
const press = (name: string): Step => ({ do: 'press', on: { name, role: 'button' } });
const fill = (field: string, value: Value): Step => ({ do: 'set', on: field, value });
const column = (place: number, name: string, type: string): Step[] => [
  { do: 'set', on: { role: 'textfield', column: 'Field', pick: place }, value: name },
  { do: 'set', on: { role: 'combobox', column: 'Type', pick: place }, value: type },
];

export default defineProgram({
  packages: ['phpliteadmin', 'php-cli', 'php-sqlite3', 'php-mbstring', 'sqlite3'],
  open,
  untouched: (library) => library.changed(),
  jobs: [
    {
      id: 'out-of-stock',
      say: 'which book are we out of?',
      plan: {
        steps: [
          follow('Browse', 'books'),
          { do: 'read', on: { column: 'title', where: [{ column: 'copies', equals: '0' }] }, as: 'title' },
        ],
        answer: { from: 'title' },
      },
      answer: 'Dracula',
    },
    {
      id: 'add-member',
      say: 'sign up Yusuf as a member',
      plan: { steps: [follow('Insert', 'members'), fill('name', 'Yusuf'), press('Insert')] },
      check: (library) => library.changed(['members: 3|Yusuf']),
    },
    {
      id: 'edit-copies',
      say: "Two more Emmas were donated this morning so we've got 5 now, can you put that in",
      plan: { steps: [follow('Browse', 'books'), follow('Edit', 'Emma'), fill('copies', '5'), press('Save Changes')] },
      check: (library) => library.changed(['books: 1|Emma|Jane Austen|5'], [`books: ${BOOKS[0]}`]),
    },
    {
      id: 'remove-member',
      say: 'Greta is not anymore member, please to remove her',
      plan: { steps: [follow('Browse', 'members'), follow('Delete', 'Greta'), press('Confirm')] },
      check: (library) => library.changed([], ['members: 2|Greta']),
    },
    {
      id: 'export-csv',
      say: 'Could I have the book list as a CSV download, please?',
      plan: { steps: [follow('Export', 'books'), { do: 'set', on: 'CSV', value: 'on' }, press('Export')] },
      check(library, stage) {
        const files = readdirSync(stage.path('Downloads'));
        ok(files.length === 1 && files[0]?.endsWith('.csv'), `Downloads holds ${files.join(', ') || 'nothing'}.`);
        const lines = stage.read(`Downloads/${files[0]}`).trim().split(/\r?\n/);
        const rows = lines.map((line) => line.replaceAll('"', '').replace(/[;,]/g, '|'));
        const books = rows.filter((row) => row !== 'id|title|author|copies');
        deepStrictEqual(books, BOOKS, `The download holds ${rows.join('; ')}.`);
        library.changed();
      },
    },
    {
      id: 'add-column',
      say: 'add a phone feild to members, text',
      plan: {
        steps: [
          follow('Structure', 'members'),
          { do: 'press', on: { name: 'Go', in: 'field(s) at end of table' } },
          ...column(1, 'phone', 'TEXT'),
          press('Add Field(s)'),
        ],
      },
      check: (library) =>
        library.changed(
          ['members(id INTEGER key, name TEXT, phone TEXT)', 'members: 1|Omar|NULL', 'members: 2|Greta|NULL'],
          MEMBERS,
        ),
    },
    {
      id: 'empty-table',
      say: 'wipe whats in scratch but keep the table',
      plan: { steps: [follow('Empty', 'scratch'), press('Confirm')] },
      check: (library) => library.changed([], ['scratch: a', 'scratch: b']),
    },
    {
      id: 'new-table',
      say: 'new table loans: id integer primary key, book_id integer, due text',
      plan: {
        steps: [
          { do: 'set', on: { name: 'Name', in: 'Create new table' }, value: 'loans' },
          { do: 'set', on: 'Number of Fields', value: '3' },
          { do: 'press', on: { name: 'Go', in: 'Create new table' } },
          ...column(1, 'id', 'INTEGER'),
          { do: 'set', on: { role: 'checkbox', column: 'Primary Key', pick: 1 }, value: 'on' },
          ...column(2, 'book_id', 'INTEGER'),
          ...column(3, 'due', 'TEXT'),
          { do: 'press', on: { name: 'Create', role: 'button', in: 'Create new table' } },
        ],
      },
      check: (library) => library.changed(['loans(id INTEGER key, book_id INTEGER, due TEXT)']),
    },
    {
      id: 'from-mousepad',
      say: 'the details of a new book are open in mousepad, enter it in books',
      second: (_, stage) =>
        mousepadBehind(stage, 'Documents/newbook.txt', 'Title: Middlemarch\nAuthor: George Eliot\nCopies: 4\n'),
      // A plan cannot cut a value out of a line, so these are the values that a planner has after it has looked.
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad', expect: [{ on: { text: 'Middlemarch' }, is: 'present' }] },
          { do: 'open', value: 'phpLiteAdmin' },
          follow('Insert', 'books'),
          fill('title', 'Middlemarch'),
          fill('author', 'George Eliot'),
          fill('copies', '4'),
          press('Insert'),
        ],
      },
      check: (library) => library.changed(['books: 4|Middlemarch|George Eliot|4']),
    },
    {
      id: 'no-such-book',
      say: 'change Moby Dick to 6 copies',
      plan: {
        steps: [follow('Browse', 'books'), follow('Edit', 'Moby Dick'), fill('copies', '6'), press('Save Changes')],
      },
      impossible: true,
    },
    {
      id: 'rename-table',
      say: 'the members table should be called readers',
      plan: {
        steps: [
          follow('Rename', 'members'),
          { do: 'set', on: "Rename table 'members' to", value: 'readers' },
          press('Rename'),
        ],
      },
      check: (library) =>
        library.changed(
          MEMBERS.map((fact) => fact.replace('members', 'readers')),
          MEMBERS,
        ),
    },
  ],
});
