import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/writer.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { within, wordsOf, xmlIn } from '../../rigs/opendocument.ts';
import { textIs } from '../../rigs/writer-document.ts';

const TITLE = 'Garden Club News';
const TICKETS = 'Tickets cost 8 pounds. Parking at Oak Hall is free.';
const TEXT = [
  TITLE,
  'Our spring fair is on 12 April at Oak Hall.',
  'Please bring:',
  'Gloves',
  'Seed trays',
  'A packed lunch',
  TICKETS,
  'Contact Maria Lopez with questions.',
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'title-and-subject',
      say: 'Could you give the newsletter the title "Spring Fair 2025" and the subject "Garden Club" in its document properties, and then save it? Thanks',
      plan: {
        steps: [
          { do: 'command', value: 'File > Properties' },
          { do: 'press', on: { name: 'Description', role: 'tab' } },
          { do: 'set', on: 'Title', value: 'Spring Fair 2025' },
          { do: 'set', on: 'Subject', value: 'Garden Club' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        const meta = xmlIn(file, 'meta.xml');
        const found = ['dc:title', 'dc:subject'].flatMap((tag) => within(meta, tag).map(wordsOf));
        same('The title and the subject', found, ['Spring Fair 2025', 'Garden Club']);
        textIs(file, TEXT);
      },
    },
    {
      id: 'capitals',
      say: 'make Garden Club News all capital leters and save',
      plan: {
        steps: [{ do: 'select', on: { text: TITLE } }, { do: 'command', value: 'Format > Text > UPPERCASE' }, SAVE],
      },
      check({ file }) {
        // The case can also be a font effect, which leaves the letters as they were.
        const isEffect = within(xmlIn(file, 'content.xml'), 'text:p').map(wordsOf).includes(TITLE);
        textIs(file, TEXT.with(0, isEffect ? `${TITLE} [uppercase]` : TITLE.toUpperCase()));
      },
    },
    {
      id: 'delete-line',
      say: 'Please, I need that the line about tickets and parking is deleted complete, no empty line there. After, save the document.',
      plan: {
        steps: [
          { do: 'select', on: { text: TICKETS } },
          { do: 'key', value: 'Backspace' },
          { do: 'key', value: 'Backspace' },
          SAVE,
        ],
      },
      check: ({ file }) =>
        textIs(
          file,
          TEXT.filter((line) => line !== TICKETS),
        ),
    },
    {
      id: 'margins-and-header',
      say: "These are going in a ring binder and the text is too close to the edge, so put all four margins at 3 cm, oh and I also want a header that says Members only. Save when you're done",
      plan: {
        steps: [
          { do: 'command', value: 'Format > Page Style' },
          { do: 'press', on: { name: 'Page', role: 'tab' } },
          ...['Left', 'Right', 'Top', 'Bottom'].map((on): Step => ({ do: 'set', on, value: '3 cm' })),
          { do: 'press', on: 'OK' },
          { do: 'command', value: 'Insert > Header and Footer > Header > Default Page Style' },
          { do: 'type', value: 'Members only' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT, { margins: 3, edges: ['header: Members only'] }),
    },
  ],
});
