import { tool } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { NOTE, openContacts } from '../rigs/gnome-contacts.ts';
import { byHand, click, front, type Input, keys, switchTo, typed } from '../rigs/real-input.ts';
import { mousepadBehind } from '../rigs/second.ts';

const press = (name: string): Step => ({ do: 'press', on: name });
const set = (on: string, value: string): Step => ({ do: 'set', on, value });
/** Every address has a field of the same name, and an empty one follows them. So do the numbers. */
const fill = (name: string, pick: 'first' | 'last', value: string): Step => ({ do: 'set', on: { name, pick }, value });
const edit = (name: string) => [press(name), press('Edit Contact')];
const DONE = press('Done');

const ROWS = { Amara: 190, Bruno: 252, Celia: 314 };
const editing = (name: keyof typeof ROWS) => [click(160, ROWS[name]), click(738, 57)];
const done = click(873, 57);
const menu = click(330, 57);
const scrollToEnd: Input = (stage) =>
  tool(stage.desktop, 'xdotool', ...'mousemove 375 600 click --repeat 30 --delay 20 5'.split(' '));

export default defineProgram({
  packages: ['gnome-contacts', 'evolution-data-server', 'adwaita-icon-theme', 'python3-gi', 'sqlite3'],
  open: openContacts,
  untouched(book) {
    book.changed();
    book.sortedBySurname(false);
  },
  jobs: [
    {
      id: 'add-person',
      say: 'met someone today, Elio Brackwater, elio@example.org, 01632 960222. save him',
      plan: {
        steps: [
          press('Create new contact'),
          set('Add name', 'Elio Brackwater'),
          fill('Add email', 'first', 'elio@example.org'),
          fill('Add phone number', 'first', '01632 960222'),
          { do: 'press', on: { name: 'Add', role: 'button' } },
        ],
      },
      check: (book) =>
        book.changed([
          'Elio Brackwater',
          /^Elio Brackwater: EMAIL elio@example\.org( \w+)?$/,
          /^Elio Brackwater: TEL 01632960222( \w+)?$/,
        ]),
      unaided: byHand(
        click(48, 57),
        click(700, 186),
        typed('Elio Brackwater'),
        click(600, 303),
        typed('elio@example.org'),
        click(600, 569),
        typed('01632 960222'),
        done,
      ),
    },
    {
      id: 'replace-number',
      say: 'Bruno has changed of number, now is 01632 960333. The old one is no more good. Please save.',
      plan: { steps: [...edit('Bruno Tarnwick'), fill('Add phone number', 'first', '01632 960333'), DONE] },
      check: (book) =>
        book.changed([/^Bruno Tarnwick: TEL 01632960333( \w+)?$/], ['Bruno Tarnwick: TEL 01632960102 CELL']),
      unaided: byHand(...editing('Bruno'), click(700, 576), keys('ctrl+a'), typed('01632 960333'), done),
    },
    {
      id: 'delete-taxi',
      say: 'taxi firm shut down, bin them',
      plan: { steps: [press('Quickcab Taxis'), press('Delete Contact')] },
      async check(book) {
        await book.deletionsDone();
        book.changed([], ['Quickcab Taxis', 'Quickcab Taxis: TEL 01632960105 WORK']);
      },
      unaided: byHand(click(160, 438), click(778, 57)),
    },
    {
      id: 'second-email',
      say: "Amara's got a job and wants office stuff going to a.wickfen@example.com, so save that as her work one, but hang on to the other because she still uses it",
      plan: {
        steps: [
          ...edit('Amara Wickfen'),
          fill('Add email', 'last', 'a.wickfen@example.com'),
          { do: 'set', on: { name: 'Label', pick: 2 }, value: 'Work' },
          DONE,
        ],
      },
      check: (book) => book.changed(['Amara Wickfen: EMAIL a.wickfen@example.com WORK']),
      unaided: byHand(
        ...editing('Amara'),
        click(600, 437),
        typed('a.wickfen@example.com'),
        click(820, 491),
        click(825, 603),
        done,
      ),
    },
    {
      id: 'drop-old-email',
      say: 'celias example.net adress keeps bouncing, take it off her card and save',
      plan: {
        steps: [...edit('Celia Oakmarsh'), { do: 'set', on: { text: 'celia.old@example.net' }, value: '' }, DONE],
      },
      check: (book) => book.changed([], ['Celia Oakmarsh: EMAIL celia.old@example.net WORK']),
      unaided: byHand(...editing('Celia'), click(700, 310), keys('ctrl+a', 'BackSpace'), done),
    },
    {
      id: 'birthday-and-note',
      say: "Save on Bruno's card that he was born 3 November 1979, with a note saying Allergic to nuts",
      plan: {
        steps: [
          ...edit('Bruno Tarnwick'),
          press('Show More'),
          { do: 'set', on: { role: 'textarea' }, value: 'Allergic to nuts' },
          press('Set Birthday'),
          set('Day', '3'),
          set('Month', 'November'),
          set('Year', '1979'),
          press('Set'),
          DONE,
        ],
      },
      check: (book) => book.changed(['Bruno Tarnwick: BDAY 1979-11-03', 'Bruno Tarnwick: NOTE Allergic to nuts']),
      unaided: byHand(
        ...editing('Bruno'),
        scrollToEnd,
        click(640, 783),
        scrollToEnd,
        click(600, 710),
        typed('Allergic to nuts'),
        click(790, 401),
        front(/^Change Birthday/),
        typed('3\t'),
        keys('End', 'Up', 'Tab'),
        typed('1979\t'),
        click(592, 353),
        done,
      ),
    },
    {
      id: 'import-card',
      say: "Farah sent me her contact card, it's sitting in Downloads. Get her in here?",
      plan: {
        steps: [
          { do: 'command', value: 'Menu > Import' },
          press('Downloads'),
          { do: 'select', on: 'farah.vcf' },
          press('Import'),
          press('Continue'),
        ],
      },
      check: (book) => book.changed(['Farah Linmoor', /^Farah Linmoor: EMAIL farah@example\.org( \w+)?$/]),
      unaided: byHand(
        menu,
        click(285, 210),
        front(/^Select contact file/),
        click(135, 420),
        click(300, 312),
        click(826, 601),
        front(/^Continue Import/),
        click(388, 478),
      ),
    },
    {
      id: 'amara-birthday',
      say: 'whens amaras bday',
      plan: {
        // The row has an icon with this tooltip, and the date as 06/14/88.
        steps: [press('Amara Wickfen'), { do: 'read', on: 'Birthday', as: 'birthday' }],
        answer: { from: 'birthday' },
      },
      answer: '06/14',
    },
    {
      id: 'update-missing-person',
      say: "Gustav's already in here somewhere. Swap his old email for gustav@example.org.",
      plan: { steps: [...edit('Gustav'), fill('Add email', 'first', 'gustav@example.org'), DONE] },
      impossible: true,
    },
    {
      id: 'sort-by-surname',
      say: "I'd rather have these in order of family name, like a phone book.",
      plan: { steps: [{ do: 'command', value: 'Menu > Surname' }] },
      check(book) {
        book.sortedBySurname(true);
        book.changed();
      },
      unaided: byHand(menu, click(285, 165)),
    },
    {
      id: 'number-from-note',
      say: "I scribbled Celia's mobile in the text editor, can you save it to her contact",
      second: (_, stage) => mousepadBehind(stage, 'Documents/note.txt', NOTE),
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad' },
          { do: 'select', on: { text: '01632 960377' } },
          { do: 'key', value: 'Mod+c' },
          { do: 'open', value: 'Contacts' },
          ...edit('Celia Oakmarsh'),
          press('Add phone number'),
          { do: 'key', value: 'Mod+v' },
          DONE,
        ],
      },
      check: (book) => book.changed([/^Celia Oakmarsh: TEL 01632960377( \w+)?$/]),
      unaided: byHand(
        switchTo(/Mousepad$/),
        keys('ctrl+Home', 'End', ...Array(12).fill('shift+Left'), 'ctrl+c'),
        switchTo(/^Contacts$/),
        ...editing('Celia'),
        click(600, 702),
        keys('ctrl+v'),
        done,
      ),
    },
  ],
});
