import { defineProgram } from '../../job.ts';
import base from '../../programs/writer.ts';
import { SAVE } from '../../rigs/libreoffice.ts';
import { textIs } from '../../rigs/writer-document.ts';

const TEXT = [
  'Garden Club News',
  'Our spring fair is on 12 April at Oak Hall.',
  'Please bring:',
  'Gloves',
  'Seed trays',
  'A packed lunch',
  'Tickets cost 8 pounds. Parking at Oak Hall is free.',
  'Contact Maria Lopez with questions.',
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'ticket-price',
      say: 'ticket price went up, its 10 pounds now not 8. fix and save',
      plan: { steps: [{ do: 'set', on: { text: '8 pounds' }, value: '10 pounds' }, SAVE] },
      check: ({ file }) =>
        textIs(
          file,
          TEXT.map((line) => line.replace('8 pounds', '10 pounds')),
        ),
    },
    {
      id: 'italic-underline',
      say: "Could you make the line 'Please bring:' italic and underlined, and then save the document?",
      plan: {
        steps: [
          { do: 'select', on: { text: 'Please bring:' } },
          { do: 'command', value: 'Format > Text > Italic' },
          { do: 'command', value: 'Format > Text > Single Underline' },
          SAVE,
        ],
      },
      // An underline is its width, its colour and its style.
      check: ({ file }) => textIs(file, TEXT.with(2, 'Please bring: [auto font-color italic solid]')),
    },
    {
      id: 'margins',
      say: 'Set all four page margins to 3 cm and save.',
      plan: {
        steps: [
          { do: 'command', value: 'Format > Page Style' },
          { do: 'press', on: { name: 'Page', role: 'tab' } },
          ...['Left', 'Right', 'Top', 'Bottom'].map((on) => ({ do: 'set' as const, on, value: '3 cm' })),
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT, { margins: 3 }),
    },
    {
      id: 'header-text',
      say: 'I want the words Spring 2025 to show at the very top of every page, in the header. Save it afterwards.',
      plan: {
        steps: [
          { do: 'command', value: 'Insert > Header and Footer > Header > Default Page Style' },
          { do: 'type', value: 'Spring 2025' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT, { edges: ['header: Spring 2025'] }),
    },
  ],
});
