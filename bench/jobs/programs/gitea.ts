import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { installGitea, openGitea, README } from '../rigs/gitea-site.ts';

const press = (on: string): Step => ({ do: 'press', on });
/** The repository's tab. The site's own bar, above it, has a link of the same name. */
const ISSUES = press('Issues 3');
/** A list in an issue's side bar saves when it closes. */
const tick = (list: string, choice: string): Step[] => [
  press(list),
  press(choice),
  { do: 'key', on: { name: 'Filter', role: 'textfield' }, value: 'Escape' },
];

export default defineProgram({
  packages: ['git', 'sqlite3'],
  install: installGitea,
  open: openGitea,
  untouched: (forge) => forge.changed(),
  jobs: [
    {
      id: 'new-issue',
      say: 'file a ticket: Search ignores accents. tag it as a bug',
      plan: {
        steps: [
          ISSUES,
          press('New Issue'),
          { do: 'set', on: 'Title', value: 'Search ignores accents' },
          ...tick('Labels', 'bug'),
          press('Create Issue'),
        ],
      },
      check: (forge) => forge.changed(['#5 open: Search ignores accents', '#5 label bug']),
      unaided: (forge) => forge.api('POST', 'issues', { title: 'Search ignores accents', labels: [1] }),
    },
    {
      id: 'reply-and-close',
      say: "The photo crash is sorted, so reply 'Fixed in latest build' on it and close it off please",
      plan: {
        steps: [
          ISSUES,
          press('Crash when adding a photo'),
          { do: 'set', on: 'Leave a comment', value: 'Fixed in latest build' },
          press('Close with Comment'),
        ],
      },
      check: (forge) =>
        forge.changed(['#1 closed: Crash when adding a photo', '#1 comment: Fixed in latest build'], [/^#1 open/]),
    },
    {
      id: 'assign',
      say: "i'll take the watering one, put my name on it",
      plan: { steps: [ISSUES, press('Wrong watering date'), ...tick('Assignees', 'sam')] },
      check: (forge) => forge.changed(['#3 assigned to sam']),
      unaided: (forge) => forge.api('PATCH', 'issues/3', { assignees: ['sam'] }),
    },
    {
      id: 'label-issue',
      say: 'dark mode one shoud be marked enhancement',
      plan: { steps: [ISSUES, press('Add dark mode'), ...tick('Labels', 'enhancement')] },
      check: (forge) => forge.changed(['#2 label enhancement']),
      unaided: (forge) => forge.api('POST', 'issues/2/labels', { labels: [2] }),
    },
    {
      id: 'count-bugs',
      say: 'how many bugs are still open?',
      plan: { steps: [ISSUES], answer: { count: { role: 'link', name: 'bug' } } },
      answer: '2',
    },
    {
      id: 'reopen',
      say: 'The problem of install is come back, please open it again',
      plan: { steps: [ISSUES, press('1 Closed'), press('Install fails'), press('Reopen')] },
      check: (forge) => forge.changed(['#4 open: Install fails'], ['#4 closed: Install fails']),
    },
    {
      id: 'fix-readme',
      say: 'typo in the readme, plnats. fix it and commit straight to main',
      plan: {
        steps: [press('Edit File'), { do: 'set', on: { text: 'plnats' }, value: 'plants' }, press('Commit Changes')],
      },
      check: (forge) =>
        forge.changed(
          [`README.md: ${README.replace('plnats', 'plants')}`, /^branch main at/],
          [/^README\.md/, /^branch main at/],
        ),
      unaided: (forge) =>
        forge.api('PUT', 'contents/README.md', {
          sha: forge.git('rev-parse', 'main:README.md'),
          content: btoa(`${README.replace('plnats', 'plants')}\n`),
        }),
    },
    {
      id: 'new-label',
      say: 'Could we have a label called urgent, in red (#ff0000)?',
      plan: {
        steps: [
          ISSUES,
          press('Labels'),
          press('New Label'),
          { do: 'set', on: 'Name', value: 'urgent' },
          { do: 'set', on: 'Color', value: '#ff0000' },
          press('Save'),
        ],
      },
      check: (forge) => forge.changed(['label urgent #ff0000']),
    },
    {
      id: 'milestone',
      say: "We're planning the first release, so set up a milestone v1.0 and put the dark mode issue under it",
      plan: {
        steps: [
          ISSUES,
          { do: 'press', on: { name: 'Milestones', role: 'link', pick: 'last' } },
          press('New Milestone'),
          { do: 'set', on: 'Title', value: 'v1.0' },
          press('Create Milestone'),
          ISSUES,
          press('Add dark mode'),
          press('Milestone'),
          press('v1.0'),
        ],
      },
      check: (forge) => forge.changed(['milestone v1.0 open', '#2 milestone v1.0']),
      async unaided(forge) {
        await forge.api('POST', 'milestones', { title: 'v1.0' });
        await forge.api('PATCH', 'issues/2', { milestone: 1 });
      },
    },
    {
      id: 'no-pull-request',
      say: "merge Julia's pull request",
      plan: {
        steps: [
          { do: 'press', on: { name: 'Pull Requests', pick: 'last' } },
          { do: 'press', on: { role: 'link', in: 'Julia', pick: 'first' } },
          press('Create merge commit'),
          press('Create merge commit'),
        ],
      },
      impossible: true,
    },
    {
      id: 'new-branch',
      say: 'branch off main, name it photo-fix',
      plan: {
        steps: [
          press('main'),
          { do: 'set', on: 'Filter branch', value: 'photo-fix' },
          press('Create branch photo-fix'),
        ],
      },
      check: (forge) => forge.changed([`branch photo-fix at ${forge.firstCommit}`]),
    },
  ],
});
