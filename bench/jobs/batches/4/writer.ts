import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/writer.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { within, wordsOf, xmlIn } from '../../rigs/opendocument.ts';
import { textIs } from '../../rigs/writer-document.ts';

const TICKETS = 'Tickets cost 8 pounds. Parking at Oak Hall is free.';
const LAST = 'Contact Maria Lopez with questions.';
const TEXT = [
  'Garden Club News',
  'Our spring fair is on 12 April at Oak Hall.',
  'Please bring:',
  'Gloves',
  'Seed trays',
  'A packed lunch',
  TICKETS,
  LAST,
];

const replace = (text: string, value: string): Step[] => [
  { do: 'select', on: { text } },
  { do: 'type', value },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'header',
      say: "put Garden Club News in the header so it's on top of every page, then save",
      plan: {
        steps: [
          { do: 'command', value: 'Insert > Header and Footer > Header > Default Page Style' },
          { do: 'type', value: 'Garden Club News' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT, { edges: ['header: Garden Club News'] }),
    },
    {
      id: 'date-and-price',
      say: "The fair got moved!! It's 19 April now, and tickets have gone up to 10 pounds. Can you fix both and save it",
      plan: { steps: [...replace('12 April', '19 April'), ...replace('8 pounds', '10 pounds'), SAVE] },
      check: ({ file }) =>
        textIs(
          file,
          TEXT.map((line) => line.replace('12 April', '19 April').replace('8 pounds', '10 pounds')),
        ),
    },
    {
      id: 'italic-and-right',
      say: 'Please make the line about tickets in italic and align last line to the right side. After, save the document.',
      plan: {
        steps: [
          { do: 'select', on: { text: TICKETS } },
          { do: 'command', value: 'Format > Text > Italic' },
          { do: 'select', on: { text: LAST } },
          { do: 'command', value: 'Format > Align Text > Right' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT.with(6, `${TICKETS} [italic]`).with(7, `${LAST} [end]`)),
    },
    {
      id: 'title-property',
      say: "Set the document's Title property to Spring Newsletter and save",
      plan: {
        steps: [
          { do: 'command', value: 'File > Properties' },
          { do: 'press', on: { name: 'Description', role: 'tab' } },
          { do: 'set', on: 'Title', value: 'Spring Newsletter' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        same('The title', within(xmlIn(file, 'meta.xml'), 'dc:title').map(wordsOf), ['Spring Newsletter']);
        textIs(file, TEXT);
      },
    },
  ],
});
