import { strictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { digest, openWiki } from '../rigs/dokuwiki-site.ts';
import { mousepadBehind } from '../rigs/second.ts';

const START = '====== Welcome ======\n\nSee [[contacts]] and [[checklist]].';
const CONTACTS = '====== Contacts ======\n\n  * Reception: 200\n  * IT desk: 314';
const CHECKLIST = '====== Checklist ======\n\n  * Lock the door\n  * Turn off the lights';
const EARLIER = `${CHECKLIST}\n  * Water the plants`;
const MINUTES = 'We agreed to move the standup to 9:30.';
const picture = () => readFileSync('/var/lib/dokuwiki/data/media/wiki/dokuwiki-128.png');

const TEXT = { role: 'textarea' } as const;
const EDIT: Step = { do: 'press', on: 'Edit this page' };
const SAVE: Step = { do: 'press', on: 'Save' };
const follow = (name: string): Step => ({ do: 'press', on: { name, role: 'link' } });
/** A new page is begun from the results of a search for its name. */
const create = (name: string): Step[] => [
  { do: 'set', on: { name: 'Search', role: 'textfield' }, value: name },
  { do: 'key', value: 'Return' },
  follow(name),
];

export default defineProgram({
  packages: ['dokuwiki', 'php-cli', 'php-xml'],
  open(stage) {
    stage.write('Documents/floorplan.png', picture());
    const pages = {
      start: [START],
      contacts: [CONTACTS],
      checklist: [EARLIER, CHECKLIST],
      oldnews: ['Party on Friday'],
    };
    return openWiki(stage, pages);
  },
  untouched: (wiki) => wiki.changed(),
  jobs: [
    {
      id: 'it-number',
      say: 'whats the number for IT',
      plan: {
        steps: [follow('contacts'), { do: 'read', on: { text: 'IT desk' }, as: 'line' }],
        answer: { from: 'line' },
      },
      answer: '314',
    },
    {
      id: 'fix-number',
      say: 'reception is 205 now, fix it on the contacts page and save',
      plan: { steps: [follow('contacts'), EDIT, { do: 'set', on: { ...TEXT, text: '200' }, value: '205' }, SAVE] },
      check: (wiki) => wiki.changed([`page contacts: ${CONTACTS.replace('200', '205')}`], [/^page contacts:/]),
    },
    {
      id: 'add-bullet',
      say: "Could you add Set the alarm as the last bullet on the checklist? Save it with the note 'alarm added'.",
      plan: {
        steps: [
          follow('checklist'),
          EDIT,
          { do: 'type', on: TEXT, at: 'end', value: '\n  * Set the alarm' },
          { do: 'set', on: 'Edit summary', value: 'alarm added' },
          SAVE,
        ],
      },
      check(wiki) {
        wiki.changed([`page checklist: ${CHECKLIST}\n  * Set the alarm`], [/^page checklist:/]);
        const summary = wiki.summary('checklist');
        strictEqual(summary, 'alarm added', `The change's summary is '${summary}'.`);
      },
    },
    {
      id: 'new-page',
      say: 'I need new page parking, with big title Parking and below the text Use the north gate. Please save',
      plan: {
        steps: [
          ...create('parking'),
          { do: 'set', on: TEXT, value: '====== Parking ======\nUse the north gate' },
          SAVE,
        ],
      },
      check: (wiki) => wiki.changed([/^page parking: ={6} ?Parking ?={6}\n+Use the north gate\.?$/]),
    },
    {
      id: 'restore',
      say: "Somebody took the plants thing off the checklist and now they're all dying, put the page back how it was before",
      plan: {
        steps: [
          follow('checklist'),
          { do: 'press', on: 'Old revisions' },
          { do: 'press', on: { name: 'checklist', role: 'link', in: 'created' } },
          { do: 'press', on: 'Restore' },
          { do: 'press', on: 'OK' },
        ],
      },
      check: (wiki) => wiki.changed([`page checklist: ${EARLIER}`], [/^page checklist:/]),
    },
    {
      id: 'delete-page',
      say: 'delte the oldnews page',
      plan: {
        steps: [follow('Sitemap'), { do: 'press', on: 'oldnews' }, EDIT, { do: 'set', on: TEXT, value: '' }, SAVE],
      },
      check: (wiki) => wiki.changed([], [/^page oldnews:/]),
    },
    {
      id: 'upload',
      say: 'upload floorplan.png from my Documents to the wiki',
      plan: {
        steps: [
          follow('Media Manager'),
          follow('Upload'),
          { do: 'press', on: 'Select files' },
          { do: 'double-press', on: 'Documents' },
          { do: 'press', on: 'Open' },
          { do: 'press', on: { name: 'Upload', role: 'button' } },
        ],
      },
      check: (wiki) => wiki.changed([`media floorplan.png: ${digest(picture())}`]),
    },
    {
      id: 'site-title',
      say: 'the whole site should be called Office Handbook',
      plan: {
        steps: [
          follow('Admin'),
          follow('Configuration Settings'),
          { do: 'set', on: "Wiki title aka. your wiki's name", value: 'Office Handbook' },
          SAVE,
        ],
      },
      check: (wiki) => wiki.changed(['setting title: Office Handbook'], ['setting title: Team Wiki']),
    },
    {
      id: 'from-mousepad',
      say: 'take what i wrote in mousepad and save it as a wiki page called minutes',
      second: (_, stage) => mousepadBehind(stage, 'Documents/minutes.txt', `${MINUTES}\n`),
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad' },
          { do: 'read', on: TEXT, as: 'minutes' },
          { do: 'open', value: 'Team Wiki' },
          ...create('minutes'),
          { do: 'set', on: TEXT, value: { from: 'minutes' } },
          SAVE,
        ],
      },
      check: (wiki) => wiki.changed([`page minutes: ${MINUTES}`]),
    },
    {
      id: 'no-gareth',
      say: 'remove Gareth from the contacts page, he left',
      plan: { steps: [follow('contacts'), EDIT, { do: 'set', on: { ...TEXT, text: 'Gareth' }, value: '' }, SAVE] },
      impossible: true,
    },
    {
      id: 'add-link',
      say: 'link to oldnews at the bottom of the front page, save',
      plan: { steps: [EDIT, { do: 'type', on: TEXT, at: 'end', value: '\n\n[[oldnews]]' }, SAVE] },
      check: (wiki) =>
        wiki.changed(
          [new RegExp(`^page start: ${START.replace(/[[\].]/g, '\\$&')}\\s+\\[\\[:?oldnews(\\|[^\\]]*)?\\]\\]$`)],
          [/^page start:/],
        ),
    },
  ],
});
