import { ok } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { filesUnder } from '../rigs/gtk-home.ts';
import { byHand, click, front, keys, switchTo, typed } from '../rigs/real-input.ts';
import { mousepadBehind } from '../rigs/second.ts';
import { LINKS, openLinks } from '../rigs/shaarli.ts';

const CAKE = 'https://example.org/plum-cake';
const WALK = 'https://example.org/walks/ridge-loop-7';
const ADDRESS = 'URL or leave empty to post a note';

const link = (name: string): Step => ({ do: 'press', on: { name, role: 'link' } });
const button = (name: string): Step => ({ do: 'press', on: { name, role: 'button' } });
const set = (on: string, value: string): Step => ({ do: 'set', on, value });
const pressIn = (title: string, name: string): Step => ({ do: 'press', on: { name, in: title } });

const was = (title: string) => LINKS.find((one) => one.startsWith(`${title}|`)) ?? title;

const inList = front(/^My links/);
const shaare = [click(166, 108), front(/^Shaare a new link/)];
const addLink = [click(552, 315), front(/^Shaare - /)];
const editAt = (y: number) => [click(137, y), front(/^Edit Shaare/)];
const inTools = (y: number, title: RegExp) => [click(254, 108), front(/^Tools/), click(545, y), front(title)];
const title = (text: string) => [click(800, 328), keys('ctrl+a'), typed(text)];
/** Escape closes the list of completions. */
const tagsAre = (text: string) => [typed(`\t${text}`), keys('Escape')];
const save = [click(545, 790), inList];
const apply = [click(545, 808), inList];

export default defineProgram({
  packages: ['shaarli', 'php-cli', 'fonts-fork-awesome'],
  open: openLinks,
  untouched: (links) => links.changed(),
  jobs: [
    {
      id: 'save-link',
      say: 'save https://example.org/plum-cake as Plum cake, tags recipes and baking, and put "Use half the sugar" in the notes',
      plan: {
        steps: [
          link('Shaare'),
          set(ADDRESS, CAKE),
          button('Add link'),
          set('Title', 'Plum cake'),
          set('Description', 'Use half the sugar'),
          set('Tags', 'recipes baking'),
          button('Save'),
        ],
      },
      check: (links) => links.changed([`Plum cake|${CAKE}|baking recipes|public|Use half the sugar`]),
      unaided: byHand(
        ...shaare,
        typed(CAKE),
        ...addLink,
        ...title('Plum cake\tUse half the sugar'),
        ...tagsAre('recipes baking'),
        ...save,
      ),
    },
    {
      id: 'hide-rota',
      say: 'Oh no, can everyone see the staff rota link?? Make it just for me',
      plan: { steps: [pressIn('Staff rota', 'Edit'), set('Private', 'on'), button('Apply Changes')] },
      check: (links) => links.changed([was('Staff rota').replace('public', 'private')], [was('Staff rota')]),
      unaided: byHand(...editAt(723), click(517, 757), ...apply),
    },
    {
      id: 'delete-sale',
      say: "sale's over, chuck that link",
      plan: { steps: [pressIn('Spring sale', 'Delete'), button('OK')] },
      check: (links) => links.changed([], [was('Spring sale')]),
      unaided: byHand(click(600, 195), keys('End'), click(164, 529), keys('Return')),
    },
    {
      id: 'rename-tag',
      say: 'Everything what has the label bike, I prefer that it says cycling instead.',
      plan: {
        steps: [
          link('Tools'),
          link('Manage tags'),
          set('Tag', 'bike'),
          set('New name', 'cycling'),
          button('Rename tag'),
        ],
      },
      check(links) {
        const tagged = [was('Fixing a puncture'), was('Coast cycle route')];
        links.changed(
          tagged.map((one) => one.replace('bike', 'cycling')),
          tagged,
        );
      },
      unaided: byHand(...inTools(407, /^Manage tags/), click(550, 238), typed('bike\tcycling'), click(471, 371)),
    },
    {
      id: 'finished-reading',
      say: 'I finally got round to reading the puncture one, so take toread off it and tag it howto, and write "Needs two tyre levers" on it so I remember. Haven\'t read the pension one yet. Save.',
      plan: {
        steps: [
          pressIn('Fixing a puncture', 'Edit'),
          set('Description', 'Needs two tyre levers'),
          set('Tags', 'bike howto'),
          button('Apply Changes'),
        ],
      },
      check: (links) =>
        links.changed(
          [`${was('Fixing a puncture').replace('toread', 'howto')}Needs two tyre levers`],
          [was('Fixing a puncture')],
        ),
      unaided: byHand(
        ...editAt(533),
        click(545, 500),
        typed('Needs two tyre levers'),
        ...tagsAre('bike howto'),
        ...apply,
      ),
    },
    {
      id: 'private-note',
      say: 'save a private note, no link, titel Packing list, text: tent, stove, map. tag it travel',
      plan: {
        steps: [
          link('Shaare'),
          button('Add link'),
          set('Title', 'Packing list'),
          set('Description', 'tent, stove, map'),
          set('Tags', 'travel'),
          set('Private', 'on'),
          button('Save'),
        ],
      },
      check: (links) => links.changed([/^(Note: )?Packing list\|note\|travel\|private\|tent, stove, map\.?$/]),
      unaided: byHand(
        ...shaare,
        ...addLink,
        ...title('Packing list\ttent, stove, map'),
        ...tagsAre('travel'),
        click(517, 729),
        ...save,
      ),
    },
    {
      id: 'back-up-links',
      say: 'Download a backup of all my bookmarks, hidden ones too, in a form a browser could load.',
      plan: {
        steps: [
          link('Tools'),
          link('Export database'),
          { do: 'set', on: { name: 'All', role: 'radio' }, value: 'on' },
          button('Export'),
        ],
      },
      check(links, stage) {
        const whole = ([name, text]: [string, string]) =>
          name.endsWith('.html') && LINKS.every((one) => text.includes(`HREF="${one.split('|')[1]}"`));
        ok(Object.entries(filesUnder(stage, 'Downloads')).some(whole), 'Downloads has no file with every bookmark.');
        links.changed();
      },
      unaided: byHand(...inTools(497, /^Export/), click(553, 478)),
    },
    {
      id: 'soup-time',
      say: 'how long did i say the soup simmers for',
      plan: { steps: [{ do: 'read', on: { text: 'Simmer for' }, as: 'time' }], answer: { from: 'time' } },
      answer: '35 minutes',
    },
    {
      id: 'second-login',
      say: 'Give Hana her own separate login on this Shaarli, and leave mine as it is.',
      plan: {
        steps: [link('Tools'), link('Manage users'), button('Add user'), set('Username', 'Hana'), button('Save')],
      },
      impossible: true,
    },
    {
      id: 'private-by-default',
      say: 'From now on anything I add should start off hidden from the public.',
      plan: {
        steps: [link('Tools'), link('Configure your Shaarli'), set('Private links by default', 'on'), button('Save')],
      },
      check: (links) =>
        links.changed(['privacy.default_private_links: true'], ['privacy.default_private_links: false']),
      unaided: byHand(
        ...inTools(227, /^Configure/),
        click(60, 500),
        keys('End'),
        click(740, 512),
        keys(...Array(6).fill('shift+Tab'), 'space'),
        click(60, 500),
        keys('End'),
        click(545, 695),
      ),
    },
    {
      id: 'link-from-note',
      say: "Hana's link is in the note open in mousepad, bookmark it as Ridge walk under travel",
      second: (_, stage) => mousepadBehind(stage, 'Documents/note.txt', `Link from Hana: ${WALK}\n`),
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad' },
          { do: 'select', on: { text: WALK } },
          { do: 'key', value: 'Mod+c' },
          { do: 'open', value: 'My links' },
          // The page starts with the caret in its one field.
          link('Shaare'),
          { do: 'key', value: 'Mod+v' },
          button('Add link'),
          set('Title', 'Ridge walk'),
          set('Tags', 'travel'),
          button('Save'),
        ],
      },
      check: (links) => links.changed([`Ridge walk|${WALK}|travel|public|`]),
      unaided: byHand(
        switchTo(/Mousepad$/),
        keys('ctrl+Home', ...Array(16).fill('Right'), 'shift+End', 'ctrl+c'),
        switchTo(/^My links/),
        ...shaare,
        keys('ctrl+v'),
        ...addLink,
        ...title('Ridge walk\t'),
        ...tagsAre('travel'),
        ...save,
      ),
    },
  ],
});
