import { ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import { NOTES, type Note, openNotes, TREE } from '../../rigs/cherrytree.ts';
import { pagesOf } from '../../rigs/libreoffice.ts';

const SAVE: Step = { do: 'command', value: 'File > Save' };
const OK: Step = { do: 'press', on: 'OK' };
const BANANAS = '3 ripe bananas, 250 g flour';

const show = (name: string): Step => ({ do: 'press', on: name });
const named = (value: string): Step => ({ do: 'set', on: { role: 'textfield', pick: 'first' }, value });

const treeWith = (path: keyof typeof NOTES, { as = path, text = NOTES[path] }: { as?: string; text?: string }) =>
  TREE.map((note): Note => (note[0] === path ? [as, text] : note));
const branch = (top: string) => TREE.filter(([path]) => path.split('/')[0] === top);

export default defineProgram({
  packages: ['cherrytree', 'poppler-utils'],
  open: openNotes,
  untouched: ({ holds }) => holds(TREE),
  jobs: [
    {
      id: 'add-subnode',
      say: 'add a subnode under Recipes called Banana bread and write "3 ripe bananas, 250 g flour" in it, then save',
      plan: {
        steps: [
          show('Recipes'),
          { do: 'command', value: 'Tree > Add Subnode' },
          named('Banana bread'),
          OK,
          { do: 'type', on: { role: 'textarea' }, value: BANANAS },
          SAVE,
        ],
      },
      check({ holds, saved }) {
        const added: Note = ['Recipes/Banana bread', BANANAS];
        // Any place among the recipes is right.
        const at = saved().findIndex(([path]) => path === added[0]);
        ok(at >= 0, `${added[0]} is missing.`);
        return holds(TREE.toSpliced(at, 0, added));
      },
    },
    {
      id: 'rename-node',
      say: 'Could you please change the name of my "Lisbon trip" note to "Portugal in May"? Save afterwards.',
      plan: {
        steps: [
          show('Lisbon trip'),
          { do: 'command', value: 'Tree > Change Node Properties' },
          named('Portugal in May'),
          OK,
          SAVE,
        ],
      },
      check: ({ holds }) => holds(treeWith('Lisbon trip', { as: 'Portugal in May' })),
    },
    {
      id: 'delete-node',
      say: 'dont need the Scratch note anymore, get rid of it and save',
      plan: { steps: [show('Scratch'), { do: 'command', value: 'Tree > Delete Node' }, OK, SAVE] },
      check: ({ holds }) => holds(TREE.filter(([path]) => path !== 'Scratch')),
    },
    {
      id: 'append-line',
      say: 'I just remembered the car is due next month. Put "Book the MOT" as a new line at the bottom of my Inbox note and save',
      plan: { steps: [{ do: 'type', on: { role: 'textarea' }, at: 'end', value: '\nBook the MOT' }, SAVE] },
      check: ({ holds }) => holds(treeWith('Inbox', { text: `${NOTES.Inbox}\nBook the MOT` })),
    },
    {
      id: 'booking-reference',
      say: "what's the hotel booking reference in my Lisbon notes?",
      plan: {
        steps: [show('Lisbon trip'), { do: 'read', on: { text: 'booking reference' }, as: 'line' }],
        answer: { from: 'line' },
      },
      answer: 'QX4821',
    },
    {
      id: 'lock-node',
      say: 'Make so that the Pancakes recipe cannot be edited by accident, only read. After, save the file please.',
      plan: {
        steps: [
          show('Pancakes'),
          { do: 'command', value: 'Tree > Change Node Properties' },
          { do: 'set', on: 'Read Only', value: 'on' },
          OK,
          SAVE,
        ],
      },
      check: ({ holds }) => holds(treeWith('Recipes/Pancakes', { as: 'Recipes/Pancakes [read only]' })),
    },
    {
      id: 'bookmark-node',
      say: 'bookmark the Meetings node (its under Work) + save',
      plan: {
        steps: [
          { do: 'press', on: { name: 'Meetings', role: 'cell' } },
          { do: 'command', value: 'Bookmarks > Add to Bookmarks' },
          SAVE,
        ],
      },
      check: ({ holds }) => holds(treeWith('Work/Meetings', { as: 'Work/Meetings [bookmarked]' })),
    },
    {
      id: 'replace-in-node',
      say: 'In the Tomato soup recipe swap every "basil" for "oregano" and save. Leave my other notes alone.',
      plan: {
        steps: [
          show('Tomato soup'),
          { do: 'command', value: 'Search > Replace in Node Content' },
          { do: 'set', on: { role: 'textfield', pick: 1 }, value: 'basil' },
          { do: 'set', on: { role: 'textfield', pick: 2 }, value: 'oregano' },
          { do: 'set', on: 'All, List Matches', value: 'on' },
          OK,
          SAVE,
        ],
      },
      check: ({ holds }) =>
        holds(treeWith('Recipes/Tomato soup', { text: NOTES['Recipes/Tomato soup'].replaceAll('basil', 'oregano') })),
    },
    {
      id: 'export-node',
      say: 'Export just the Lisbon trip note as a PDF, lisbon.pdf in Documents',
      plan: {
        steps: [
          show('Lisbon trip'),
          { do: 'command', value: 'File > Export > Export To PDF' },
          { do: 'set', on: 'Selected Node Only', value: 'on' },
          OK,
          { do: 'set', on: 'Name', value: '~/Documents/lisbon.pdf' },
          { do: 'press', on: { name: 'Save', role: 'button' } },
        ],
      },
      async check({ holds }, stage) {
        await holds(TREE, 'lisbon.pdf');
        const words = pagesOf(stage.path('Documents/lisbon.pdf')).join(' ');
        for (const [path, text] of TREE) {
          const isThere = words.includes(text.replaceAll('\n', ' '));
          ok(isThere === (path === 'Lisbon trip'), `The PDF ${isThere ? 'has' : 'lacks'} the text of ${path}.`);
        }
      },
    },
    {
      id: 'reorder-nodes',
      say: 'Recipes should come right before Work in the tree, not after it. Fix that and save',
      plan: { steps: [show('Recipes'), { do: 'command', value: 'Node Up' }, SAVE] },
      check: ({ holds }) => holds(['Inbox', 'Recipes', 'Work', 'Lisbon trip', 'Scratch'].flatMap(branch)),
    },
  ],
});
