import { tool } from '../../../../e2e/harness/desktop.ts';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/gnome-contacts.ts';
import { byHand, click, type Input, typed } from '../../rigs/real-input.ts';

const press = (name: string): Step => ({ do: 'press', on: name });
const fill = (name: string, value: string): Step => ({ do: 'set', on: { name, pick: 'first' }, value });
const edit = (name: string) => [press(name), press('Edit Contact')];
const DONE = press('Done');

const scrollToEnd: Input = (stage) =>
  tool(stage.desktop, 'xdotool', ...'mousemove 375 600 click --repeat 30 --delay 20 5'.split(' '));

const bruno = (name: string) => [name, `${name}: EMAIL bruno@example.org WORK`, `${name}: TEL 01632960102 CELL`];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'add-with-note',
      say: 'Add our dentist, Imogen Harrowby, tel 01632 960288, with the note "Closed on Fridays"',
      plan: {
        steps: [
          press('Create new contact'),
          fill('Add name', 'Imogen Harrowby'),
          fill('Add phone number', '01632 960288'),
          press('Show More'),
          { do: 'set', on: { role: 'textarea' }, value: 'Closed on Fridays' },
          { do: 'press', on: { name: 'Add', role: 'button' } },
        ],
      },
      check(book) {
        const card = [
          'Imogen Harrowby',
          /^Imogen Harrowby: TEL 01632960288( \w+)?$/,
          'Imogen Harrowby: NOTE Closed on Fridays',
        ];
        try {
          book.changed([...card, /^Imogen Harrowby: TITLE dentist$/i]);
        } catch {
          book.changed(card);
        }
      },
      unaided: byHand(
        click(48, 57),
        click(700, 186),
        typed('Imogen Harrowby'),
        click(600, 436),
        typed('01632 960288'),
        scrollToEnd,
        click(640, 783),
        scrollToEnd,
        click(600, 710),
        typed('Closed on Fridays'),
        click(873, 57),
      ),
    },
    {
      id: 'new-surname',
      say: "Bruno got married last month and he's Bruno Hallowell now, so could you update his name for me",
      plan: { steps: [...edit('Bruno Tarnwick'), fill('Add name', 'Bruno Hallowell'), DONE] },
      check: (book) => book.changed(bruno('Bruno Hallowell'), bruno('Bruno Tarnwick')),
    },
    {
      id: 'number-and-email',
      say: "dev's number changed to 01632 960940, and give him the email dev@example.net too",
      plan: {
        steps: [
          ...edit('Dev Ashgrove'),
          fill('Add phone number', '01632 960940'),
          fill('Add email', 'dev@example.net'),
          DONE,
        ],
      },
      check: (book) =>
        book.changed(
          [/^Dev Ashgrove: TEL 01632960940( \w+)?$/, /^Dev Ashgrove: EMAIL dev@example\.net( \w+)?$/],
          ['Dev Ashgrove: TEL 01632960104 CELL'],
        ),
    },
    {
      id: 'delete-missing-person',
      say: 'Delete Gareth Pellow from my contacts',
      plan: { steps: [press('Gareth Pellow'), press('Delete Contact')] },
      impossible: true,
    },
  ],
});
