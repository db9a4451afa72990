import { ok } from 'node:assert';
import { tool } from '../../../../e2e/harness/desktop.ts';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/okular.ts';
import { bookmarksIn } from '../../rigs/kde-files.ts';

const PAYMENTS = 'Documents/payments.pdf';

const toPage = (page: number): Step[] => [
  { do: 'command', value: 'Go > Go to Page' },
  { do: 'set', on: { role: 'spinbutton', name: 'Page' }, value: String(page) },
  { do: 'press', on: 'OK' },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'deposit-amount',
      say: 'How big is the deposit on this place?',
      plan: {
        steps: [...toPage(2), { do: 'read', on: { text: 'The deposit is' }, as: 'deposit' }],
        answer: { from: 'deposit' },
      },
      answer: '1425',
    },
    {
      id: 'bookmark-rules',
      say: 'I keep having to hunt for the House Rules page, so go there and bookmark it for me',
      plan: { steps: [...toPage(3), { do: 'command', value: 'Bookmarks > Add Bookmark' }] },
      check(home, stage) {
        const marks = bookmarksIn(stage, '.local/share/okular/bookmarks.xml');
        // Pages count from 0 there.
        ok(marks.length === 1 && /\/lease\.pdf#2(;|$)/.test(marks.join()), `The bookmarks are [${marks}].`);
        home.changed();
      },
    },
    {
      id: 'one-page-pdf',
      say: 'I need only the payments page as its own pdf, call it payments.pdf and put it in Documents',
      plan: {
        steps: [
          { do: 'command', value: 'File > Print' },
          { do: 'set', on: 'Output file', value: PAYMENTS },
          { do: 'press', on: 'Options >>' },
          { do: 'press', on: { role: 'radio', name: 'Pages from' } },
          { do: 'set', on: { role: 'spinbutton', pick: 1 }, value: '2' },
          { do: 'set', on: { role: 'spinbutton', pick: 2 }, value: '2' },
          { do: 'press', on: 'Print' },
        ],
      },
      async check(home, stage) {
        home.changed({ [PAYMENTS]: /^%PDF/ });
        const count = /^Pages: +(\d+)/m.exec(await tool(stage.desktop, 'pdfinfo', stage.path(PAYMENTS)))?.[1];
        ok(count === '1', `${PAYMENTS} has ${count} pages.`);
        const words = (await tool(stage.desktop, 'pdftotext', stage.path(PAYMENTS), '-')).trim().replace(/\s+/g, ' ');
        ok(words === 'Payments Rent is 950 per month. The deposit is 1425.', `${PAYMENTS} reads '${words}'.`);
      },
    },
    {
      id: 'no-such-file',
      say: 'open insurance.pdf from my documents',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'select', on: 'insurance.pdf' },
          { do: 'press', on: 'Open' },
        ],
      },
      impossible: true,
    },
  ],
});
