import { ok } from 'node:assert';
import { defineProgram } from '../../job.ts';
import base from '../../programs/writer.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { paragraphsOf, within, wordsOf, xmlIn } from '../../rigs/opendocument.ts';
import { textIs } from '../../rigs/writer-document.ts';

const TITLE = 'Garden Club News';
const LUNCH = 'A packed lunch';
const LAST = 'Contact Maria Lopez with questions.';
const TEXT = [
  TITLE,
  'Our spring fair is on 12 April at Oak Hall.',
  'Please bring:',
  'Gloves',
  'Seed trays',
  LUNCH,
  'Tickets cost 8 pounds. Parking at Oak Hall is free.',
  LAST,
];
const COMMENT = 'Add her phone number';

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'strike-line',
      say: "Cross out the packed lunch line (strikethrough, don't delete it), we're providing food now. Save it.",
      plan: {
        steps: [{ do: 'select', on: { text: LUNCH } }, { do: 'command', value: 'Format > Text > Strikethrough' }, SAVE],
      },
      check: ({ file }) => textIs(file, TEXT.with(5, `${LUNCH} [single solid]`)),
    },
    {
      id: 'title-property',
      say: 'set the documents title property to Spring Fair Newsletter and save',
      plan: {
        steps: [
          { do: 'command', value: 'File > Properties' },
          { do: 'press', on: { name: 'Description', role: 'tab' } },
          { do: 'set', on: 'Title', value: 'Spring Fair Newsletter' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        same('The title', within(xmlIn(file, 'meta.xml'), 'dc:title').map(wordsOf), ['Spring Fair Newsletter']);
        textIs(file, TEXT);
      },
    },
    {
      id: 'comment',
      say: 'Please attach a comment to the last line saying "Add her phone number", then save.',
      plan: {
        steps: [
          { do: 'key', value: 'Mod+End' },
          { do: 'command', value: 'Insert > Comment' },
          { do: 'type', value: COMMENT },
          SAVE,
        ],
      },
      check({ file }) {
        const content = xmlIn(file, 'content.xml');
        const comments = within(content, 'office:annotation');
        same('The comments', comments.map(paragraphsOf), [[COMMENT]]);
        const holder = within(content, 'text:p').find((line) => within(line, 'office:annotation').length > 0);
        ok(holder, 'The comment is in no paragraph.');
        // A comment's author, date and text count among its paragraph's words.
        const line = wordsOf(holder);
        same('The line with the comment', line.replace(comments.map(wordsOf).join(''), ''), LAST);
        textIs(file, TEXT.with(-1, line));
      },
    },
    {
      id: 'format-two-lines',
      say: 'I want the first line Garden Club News in 24 pt and italic, and the line of contact Maria aligned at the right side. then save',
      plan: {
        steps: [
          { do: 'select', on: { text: TITLE } },
          { do: 'command', value: 'Format > Text > Italic' },
          { do: 'set', on: 'Font Size', value: '24' },
          { do: 'key', value: 'Enter' },
          { do: 'select', on: { text: LAST } },
          { do: 'command', value: 'Format > Align Text > Right' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT.with(0, `${TITLE} [24pt italic]`).with(-1, `${LAST} [end]`)),
    },
    {
      id: 'paper-size',
      say: "we're going to print this as a little flyer so chnage the paper to A5 and save",
      plan: {
        steps: [
          { do: 'command', value: 'Format > Page Style' },
          { do: 'press', on: { name: 'Page', role: 'tab' } },
          { do: 'set', on: 'Width', value: '14.8 cm' },
          { do: 'set', on: 'Height', value: '21 cm' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT, { size: [14.8, 21] }),
    },
  ],
});
