import { ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/dokuwiki.ts';
import { same } from '../../rigs/browser-profile.ts';
import { byHand, click, front, keys, typed } from '../../rigs/real-input.ts';

const PASSWORD = 'Maple-Tree-42';

const SAVE: Step = { do: 'press', on: 'Save' };
const follow = (name: string): Step => ({ do: 'press', on: { name, role: 'link' } });
const fill = (name: string, value: string): Step => ({ do: 'set', on: { name, in: 'Add user' }, value });

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'new-extension',
      say: 'IT desk have new number, is 350 now. Please change it in contacts page and write in the summary: new extension',
      plan: {
        steps: [
          follow('contacts'),
          { do: 'press', on: 'Edit this page' },
          { do: 'set', on: { role: 'textarea', text: '314' }, value: '350' },
          { do: 'set', on: 'Edit summary', value: 'new extension' },
          SAVE,
        ],
      },
      check(wiki) {
        wiki.changed(
          ['page contacts: ====== Contacts ======\n\n  * Reception: 200\n  * IT desk: 350'],
          [/^page contacts:/],
        );
        const summary = wiki.summary('contacts') ?? '';
        // Editing a section starts the summary with its heading.
        ok(/^(\[Contacts\] *)?new extension$/i.test(summary), `The change's summary is '${summary}'.`);
      },
    },
    {
      id: 'reception-number',
      say: 'What number do I dial for reception?',
      plan: {
        steps: [follow('contacts'), { do: 'read', on: { text: 'Reception' }, as: 'line' }],
        answer: { from: 'line' },
      },
      answer: '200',
    },
    {
      id: 'tagline',
      say: 'Give the wiki the tagline "Everything in one place"',
      plan: {
        steps: [
          follow('Admin'),
          follow('Configuration Settings'),
          { do: 'set', on: 'Tagline (if template supports it)', value: 'Everything in one place' },
          SAVE,
        ],
      },
      check: (wiki) => wiki.changed(['setting tagline: Everything in one place'], ['setting tagline: ']),
    },
    {
      id: 'add-user',
      say: 'We have a new colleague starting. Add a wiki account for her: username priya, real name Priya Nair, email priya@example.org, password Maple-Tree-42',
      plan: {
        steps: [
          follow('Admin'),
          follow('User Manager'),
          fill('User', 'priya'),
          fill('Password', PASSWORD),
          fill('once again', PASSWORD),
          fill('Real Name', 'Priya Nair'),
          fill('Email', 'priya@example.org'),
          { do: 'press', on: { name: 'Add', role: 'button' } },
        ],
      },
      check(wiki, stage) {
        const lines =
          readFileSync(join(stage.desktop.folder, 'dokuwiki/users.auth.php'), 'utf8').match(/^\w.*/gm) ?? [];
        const users = lines.map((line) => line.split(':'));
        same(
          'The users are',
          users.map((fields) => fields.toSpliced(1, 1).join(':')),
          ['admin:Admin:admin@example.org:admin,user', 'priya:Priya Nair:priya@example.org:user'],
        );
        const hash = users.find(([login]) => login === 'priya')?.[1] ?? '';
        const verify = ['-r', 'echo (int) password_verify($argv[1], $argv[2]);', PASSWORD, hash];
        strictEqual(execFileSync('php', verify, { encoding: 'utf8' }), '1', 'priya has another password.');
        wiki.changed();
      },
      // Farthing leaves passwords to the user.
      unaided: byHand(
        click(925, 102),
        front(/^Admin/),
        keys('ctrl+f'),
        typed('User Manager'),
        keys('Escape'),
        keys('Return'),
        front(/^User Manager/),
        click(335, 640),
        typed(`priya\t${PASSWORD}\t${PASSWORD}\tPriya Nair\tpriya@example.org\n`),
      ),
    },
  ],
});
