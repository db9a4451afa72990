import { ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defineProgram } from '../../job.ts';
import base from '../../programs/gitea.ts';
import { same } from '../../rigs/browser-profile.ts';
import { sqliteRows } from '../../rigs/facts.ts';

const COMMENT = 'Happens again on Debian 12.';
const ADVICE = 'Water ferns twice a week.';
const press = (on: string) => ({ do: 'press', on }) as const;
const ISSUES = press('Issues 3');
/** The full stop may be read as the end of the goal. */
const unstopped = (text: string) => text.trim().replace(/\.$/, '');

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'reopen-with-comment',
      say: `The install problem is back. Reopen that issue and leave the comment "${COMMENT}"`,
      plan: {
        steps: [
          ISSUES,
          press('1 Closed'),
          press('Install fails'),
          { do: 'set', on: 'Leave a comment', value: COMMENT },
          press('Reopen with Comment'),
        ],
      },
      check: (forge) =>
        forge.changed(
          ['#4 open: Install fails', new RegExp(`^#4 comment: ${unstopped(COMMENT)}\\.?\\s*$`)],
          ['#4 closed: Install fails'],
        ),
    },
    {
      id: 'pin-issue',
      say: 'pin the photo crash issue so it stays on top of the list',
      plan: { steps: [ISSUES, press('Crash when adding a photo'), press('Pin')] },
      check(forge, stage) {
        forge.changed();
        const database = join(stage.desktop.folder, 'gitea/data/gitea.db');
        const pinned = sqliteRows(database, 'SELECT "index" FROM issue_pin JOIN issue ON issue.id = issue_id');
        same('The pinned issues are', pinned, ['1']);
      },
    },
    {
      id: 'wiki-page',
      say: `Start the wiki with a page titled Watering that says: ${ADVICE}`,
      plan: {
        steps: [
          press('Wiki'),
          press('Create the first page'),
          { do: 'set', on: 'Page title', value: 'Watering' },
          { do: 'set', on: { role: 'textarea' }, value: ADVICE },
          press('Save Page'),
        ],
      },
      check(forge, stage) {
        forge.changed();
        const wiki = join(stage.desktop.folder, 'gitea/data/gitea-repositories/sam/garden-app.wiki.git');
        ok(existsSync(wiki), 'There is no wiki.');
        const git = (...args: string[]) => execFileSync('git', [`--git-dir=${wiki}`, ...args], { encoding: 'utf8' });
        same('The pages are', git('ls-tree', '--name-only', 'HEAD').trim().split('\n'), ['Watering.md']);
        same('The page says', [unstopped(git('show', 'HEAD:Watering.md'))], [unstopped(ADVICE)]);
      },
    },
    {
      id: 'unlabelled-issue',
      say: 'wich open issue has no label on it?',
      plan: {
        steps: [
          ISSUES,
          press('Label'),
          press('No label'),
          { do: 'read', on: { role: 'link', name: 'Add dark mode' }, as: 'title' },
        ],
        answer: { from: 'title' },
      },
      answer: 'dark mode',
    },
  ],
});
