import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/phpliteadmin.ts';
import { sqliteRows } from '../../rigs/facts.ts';

const ROWS = [
  '1|Emma|Jane Austen|3',
  '2|Dracula|Bram Stoker|0',
  '3|Persuasion|Jane Austen|2',
  '1|Omar',
  '2|Greta',
  'a',
  'b',
];

const query = (stage: Stage, sql: string) =>
  sqliteRows(join(stage.desktop.folder, 'phpliteadmin/data/library.db'), sql);

const follow = (name: string, row: string): Step => ({ do: 'press', on: { name, role: 'link', in: row } });
const press = (name: string): Step => ({ do: 'press', on: { name, role: 'button' } });
const fill = (field: string, value: string): Step => ({ do: 'set', on: field, value });

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'add-book',
      say: 'we got 4 copys of Middlemarch by George Eliot, put it in books',
      plan: {
        steps: [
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
      id: 'unique-index',
      say: 'Create a unique index named idx_member_name on members.name',
      plan: {
        steps: [
          { do: 'press', on: { name: 'SQL', role: 'link', pick: 'first' } },
          { do: 'type', on: { role: 'textarea' }, value: 'CREATE UNIQUE INDEX idx_member_name ON members(name)' },
          press('Go'),
        ],
      },
      check(_, stage) {
        const found = query(
          stage,
          `SELECT owner.name, one.name, one."unique", part.name FROM sqlite_master owner,
            pragma_index_list(owner.name) one, pragma_index_info(one.name) part`,
        );
        deepStrictEqual(found, ['members|idx_member_name|1|name'], `The indexes are: ${found.join('; ') || 'none'}.`);
        // An index is listed as a table is, so the library's facts cannot be read while there is one.
        const rows = query(stage, 'SELECT * FROM books; SELECT * FROM members; SELECT * FROM scratch');
        deepStrictEqual(rows, ROWS, `The tables hold ${rows.join('; ')}.`);
      },
    },
    {
      id: 'rename-column',
      say: 'rename the copies column in books to stock',
      plan: {
        steps: [
          follow('Structure', 'books'),
          follow('Edit', 'copies'),
          { do: 'set', on: { role: 'textfield', pick: 'last' }, value: 'stock' },
          press('Save Changes'),
        ],
      },
      check: (library) =>
        library.changed(
          ['books(id INTEGER key, title TEXT, author TEXT, stock INTEGER)'],
          ['books(id INTEGER key, title TEXT, author TEXT, copies INTEGER)'],
        ),
    },
    {
      id: 'remove-and-respell',
      say: "Greta has left so take her out of members, and while you're there, Omar actually spells his name Umar, please correct it",
      plan: {
        steps: [
          follow('Browse', 'members'),
          follow('Delete', 'Greta'),
          press('Confirm'),
          follow('Edit', 'Omar'),
          fill('name', 'Umar'),
          press('Save Changes'),
        ],
      },
      check: (library) => library.changed(['members: 1|Umar'], ['members: 1|Omar', 'members: 2|Greta']),
    },
  ],
});
