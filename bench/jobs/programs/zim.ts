import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { byHand, click, doubleClick, front, keys, typed } from '../rigs/real-input.ts';
import { openNotebook, PAGES, page } from '../rigs/zim.ts';

const press = (name: string): Step => ({ do: 'press', on: name });
const command = (value: string): Step => ({ do: 'command', value });
const set = (on: string, value: string): Step => ({ do: 'set', on, value });
const type = (value: string): Step => ({ do: 'type', value });
/** In the index, where opening a page also shows those under it. */
const show = (...names: string[]) => names.map(press);
const tick = (text: string): Step[] => [
  { do: 'select', on: { text } },
  command("Edit > Checkbox > Toggle Checkbox 'V'"),
];
const TO_END: Step = { do: 'key', value: 'Mod+End' };
const SAVE = command('File > Save');
const RENAME = command('File > Rename or Move Page');

const was = (path: keyof typeof PAGES) => page(path, PAGES[path]);

const inMain = front(/ - Notes$/);
const toProjects = [click(80, 240), front(/^Projects - /)];
const toGarden = [...toProjects, click(90, 263), front(/^Projects:Garden/)];
const toKitchen = [...toProjects, click(90, 286), front(/^Projects:Kitchen/)];
const toShopping = [click(80, 286), front(/^Shopping - /)];
const fileMenu = (y: number) => [click(44, 93), click(80, y)];
const insertMenu = (y: number) => [click(180, 93), click(220, y)];
const save = fileMenu(296);
const rename = [...fileMenu(423), front(/^Rename or Move/)];
const tickLine = (y: number) => [doubleClick(272, y), click(85, 93), click(130, 270), keys('Right'), click(440, 295)];

export default defineProgram({
  packages: ['zim', 'adwaita-icon-theme'],
  open: openNotebook,
  untouched: (notes) => notes.changed(),
  jobs: [
    {
      id: 'new-project-page',
      say: 'New page under Projects called Bathroom, with two bullet points: Pick tiles, Call plumber. Save it.',
      plan: {
        steps: [
          ...show('Projects'),
          command('File > New Sub Page'),
          set('Page Name', 'Bathroom'),
          press('OK'),
          command('Insert > Bullet List'),
          type('Pick tiles'),
          { do: 'key', value: 'Enter' },
          type('Call plumber'),
          SAVE,
        ],
      },
      check: (notes) =>
        notes.changed([/^Projects\/Bathroom\.txt: =+ Bathroom =+\n\* Pick tiles\n\* Call plumber(\n\*)?$/]),
      unaided: byHand(
        ...toProjects,
        ...fileMenu(143),
        front(/^New Page/),
        typed('Bathroom'),
        keys('alt+o'),
        front(/^Projects:Bathroom/),
        ...insertMenu(143),
        typed('Pick tiles'),
        keys('Return'),
        typed('Call plumber'),
        ...save,
      ),
    },
    {
      id: 'update-shopping',
      say: 'got the milk and stamps so tick those, and add Candles as another box to tick. save',
      plan: {
        steps: [
          ...show('Shopping'),
          ...tick('Milk'),
          ...tick('Stamps'),
          TO_END,
          command('Insert > Checkbox List'),
          type('Candles'),
          SAVE,
        ],
      },
      check: (notes) =>
        notes.changed(
          [
            /^Shopping\.txt: =+ Shopping =+(?=.*\n\[\*] Milk)(?=.*\n\[ ] Batteries)(?=.*\n\[\*] Stamps)(?=.*\n\[ ] Candles)(\n\[.] (Milk|Batteries|Stamps|Candles)){4}$/s,
          ],
          [was('Shopping')],
        ),
      unaided: byHand(
        ...toShopping,
        ...tickLine(249),
        ...tickLine(295),
        keys('ctrl+End'),
        ...insertMenu(194),
        typed('Candles'),
        ...save,
      ),
    },
    {
      id: 'rename-garden',
      say: "The garden page should really be called Allotment. Don't break the link on my front page.",
      plan: {
        steps: [
          ...show('Projects', 'Garden'),
          RENAME,
          set('Name', 'Allotment'),
          set('Update 1 page linking to this page', 'on'),
          press('OK'),
        ],
      },
      check: (notes) =>
        notes.changed(
          [
            new RegExp(`^Projects/Allotment\\.txt: =+ (Allotment|Garden) =+\n${PAGES['Projects/Garden']}$`),
            /^Home\.txt: =+ Home =+\nWelcome to my notes\.\n\[\[:?Projects:Allotment(\|.*)?]]$/,
          ],
          [was('Projects/Garden'), was('Home')],
        ),
      unaided: byHand(...toGarden, ...rename, typed('Allotment'), keys('alt+o'), inMain),
    },
    {
      id: 'archive-kitchen',
      say: "kitchen's finally done!! file that page away under Archive",
      plan: { steps: [...show('Projects', 'Kitchen'), RENAME, set('Location', ':Archive'), press('OK')] },
      check: (notes) => notes.changed([page('Archive/Kitchen', PAGES['Projects/Kitchen'])], [was('Projects/Kitchen')]),
      // Escape closes the list of completions.
      unaided: byHand(...toKitchen, ...rename, typed('\t:Archive'), keys('Escape'), keys('alt+o'), inMain),
    },
    {
      id: 'link-shopping',
      say: 'In the end of Home page I want a link for go to my shopping list, and save please.',
      plan: {
        steps: [
          TO_END,
          command('Insert > Link'),
          set('Link to', 'Shopping'),
          { do: 'press', on: { name: 'Link', role: 'button' } },
          SAVE,
        ],
      },
      check: (notes) =>
        notes.changed(
          [/^Home\.txt: =+ Home =+\nWelcome to my notes\.\n\[\[Projects:Garden]]\s*\[\[:?Shopping(\|.*)?]]$/],
          [was('Home')],
        ),
      unaided: byHand(
        keys('ctrl+End'),
        ...insertMenu(371),
        front(/^Insert Link/),
        typed('Shopping'),
        keys('Escape'),
        click(654, 487),
        inMain,
        ...save,
      ),
    },
    {
      id: 'swap-supplier',
      say: "We've fallen out with Mossfield, long story, and are going with Turfline instead, so everywhere the garden page mentions them swap the name and then save",
      plan: {
        steps: [
          ...show('Projects', 'Garden'),
          command('Search > Replace'),
          set('Find what', 'Mossfield'),
          set('Replace with', 'Turfline'),
          press('Replace All'),
          { do: 'press', on: { name: 'Close', in: 'Find and Replace' } },
          SAVE,
        ],
      },
      check: (notes) =>
        notes.changed([was('Projects/Garden').replaceAll('Mossfield', 'Turfline')], [was('Projects/Garden')]),
      unaided: byHand(
        ...toGarden,
        click(298, 93),
        click(330, 194),
        front(/^Find and Replace/),
        typed('Mossfield'),
        click(460, 504),
        typed('Turfline'),
        click(614, 429),
        click(641, 554),
        inMain,
        ...save,
      ),
    },
    {
      id: 'attach-quote',
      say: 'atach quote.txt from Documents to the kitchen page',
      plan: {
        steps: [
          ...show('Projects', 'Kitchen'),
          TO_END,
          command('Insert > Attachment'),
          press('Documents'),
          { do: 'select', on: 'quote.txt' },
          press('Open'),
        ],
      },
      check: (notes) => notes.changed(['Projects/Kitchen/quote.txt: Worktop 900']),
      unaided: byHand(
        ...toKitchen,
        keys('ctrl+End'),
        ...insertMenu(270),
        front(/^Attach File/),
        click(325, 375),
        click(480, 323),
        click(755, 598),
        inMain,
      ),
    },
    {
      id: 'shopping-as-html',
      say: 'Turn just the shopping list into a web page and save it as shopping.html in Documents.',
      plan: {
        steps: [
          ...show('Shopping'),
          command('File > Export'),
          set('Single page', 'on'),
          press('Forward'),
          set('Format', 'HTML'),
          press('Forward'),
          set('Output file', '~/Documents/shopping.html'),
          press('OK'),
          { do: 'wait', expect: [{ on: { text: 'Export completed' }, is: 'present' }] },
          press('OK'),
        ],
      },
      check: (notes) => notes.changed([/^Documents\/shopping\.html: (?!.*Mossfield).*<html.*Milk.*Batteries.*Stamps/s]),
      unaided: byHand(
        ...toShopping,
        ...fileMenu(347),
        front(/^Export/),
        click(354, 357),
        keys('alt+f'),
        keys('alt+f'),
        click(600, 421),
        keys('ctrl+a'),
        typed('~/Documents/shopping.html'),
        keys('alt+o'),
        click(589, 493),
        inMain,
      ),
    },
    {
      id: 'deposit-amount',
      say: 'how much did we put down for the kitchen again?',
      plan: {
        steps: [...show('Projects', 'Kitchen'), { do: 'read', on: { text: 'Deposit paid' }, as: 'deposit' }],
        answer: { from: 'deposit' },
      },
      answer: '450',
    },
    {
      id: 'password-on-page',
      say: 'Make Zim ask for a password before anyone can open the Kitchen page.',
      plan: {
        steps: [
          ...show('Projects', 'Kitchen'),
          command('File > Properties'),
          set('Require a password', 'on'),
          press('OK'),
        ],
      },
      impossible: true,
    },
    {
      id: 'enable-tasks',
      say: 'I heard zim can gather all my checkboxes into one to-do list, switch that on',
      plan: {
        steps: [
          command('Edit > Preferences'),
          press('Plugins'),
          { do: 'set', on: { in: 'Task List', column: 'Enabled' }, value: 'on' },
          press('OK'),
        ],
      },
      check: (notes) => notes.changed(['plugin tasklist']),
      unaided: byHand(
        click(85, 93),
        click(130, 423),
        front(/^Preferences/),
        click(545, 207),
        click(400, 300),
        typed('Task'),
        click(264, 560),
        click(264, 560),
        click(787, 649),
        inMain,
      ),
    },
  ],
});
