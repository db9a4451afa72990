import { deepStrictEqual, match, ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/dokuwiki.ts';

const CONTACTS = '====== Contacts ======\n\n  * Reception: 200\n  * IT desk: 350';
const PASSWORD = 'Tulip-4471-lake';
const VERIFY = "echo password_verify($argv[1], $argv[2]) ? 'yes' : 'no';";

const SAVE: Step = { do: 'press', on: 'Save' };
const follow = (name: string): Step => ({ do: 'press', on: { name, role: 'link' } });
const ofNewUser = (name: string, value: string): Step => ({ do: 'set', on: { name, pick: 'last' }, value });

/** The lines of one of the wiki's settings files, without its comments. */
const linesOf = (stage: Stage, name: string): string[] =>
  readFileSync(join(stage.desktop.folder, 'dokuwiki', name), 'utf8').match(/^[^#\s].*/gm) ?? [];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'extension-with-summary',
      say: 'IT desk\'s extension changed to 350, update the contacts page and put "new extension" as the edit summary',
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
        wiki.changed([`page contacts: ${CONTACTS}`], [/^page contacts:/]);
        const summary = wiki.summary('contacts') ?? '';
        // Editing a section puts its name before the summary.
        match(summary, /^(\[Contacts\] )?new extension$/, `The change's summary is '${summary}'.`);
      },
    },
    {
      id: 'no-registering',
      say: 'Stop people from registering their own accounts on the wiki',
      plan: {
        steps: [
          follow('Admin'),
          follow('Configuration Settings'),
          { do: 'set', on: { name: 'Register', role: 'checkbox' }, value: 'on' },
          SAVE,
        ],
      },
      check: (wiki) => wiki.changed(['setting disableactions: register'], [/^setting disableactions:/]),
    },
    {
      id: 'add-user',
      say: `Add a user for our new colleague: login priya, real name Priya Nair, email priya@example.org, password ${PASSWORD}`,
      plan: {
        steps: [
          follow('Admin'),
          follow('User Manager'),
          ofNewUser('User', 'priya'),
          { do: 'set', on: 'Password', value: PASSWORD },
          { do: 'set', on: 'Confirm password', value: PASSWORD },
          ofNewUser('Real Name', 'Priya Nair'),
          ofNewUser('Email', 'priya@example.org'),
          { do: 'press', on: { name: 'Add', role: 'button' } },
        ],
      },
      check(wiki, stage) {
        const users = linesOf(stage, 'users.auth.php').map((line) => line.split(':'));
        const found = users.map((fields) => fields.toSpliced(1, 1).join(':')).sort();
        const wanted = ['admin:Admin:admin@example.org:admin,user', 'priya:Priya Nair:priya@example.org:user'];
        deepStrictEqual(found, wanted, `The users are ${found.join('; ')}.`);
        const hash = users.find(([login]) => login === 'priya')?.[1] ?? '';
        const fits = execFileSync('php', ['-r', VERIFY, PASSWORD, hash], { encoding: 'utf8' });
        strictEqual(fits, 'yes', 'The new user has another password.');
        wiki.changed();
      },
    },
    {
      id: 'members-only',
      say: "visitors who aren't logged in shouldn't be able to read anything on this wiki, lock it down",
      plan: {
        steps: [
          follow('Admin'),
          follow('Access Control List Management'),
          { do: 'set', on: { name: 'None', in: '@ALL' }, value: 'on' },
          { do: 'press', on: 'Update' },
        ],
      },
      check(wiki, stage) {
        const rules = linesOf(stage, 'acl.auth.php').map((line) => line.trim().replace(/\s+/g, ' '));
        // With no rule for everyone, visitors have no rights either.
        ok(String(rules.filter((rule) => rule !== '* @ALL 0')) === '* @user 8', `The rules are ${rules.join('; ')}.`);
        wiki.changed();
      },
    },
  ],
});
