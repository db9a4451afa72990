import { defineProgram } from '../../job.ts';
import base from '../../programs/impress.ts';
import { deckIs, type Slide } from '../../rigs/impress-deck.ts';
import { SAVE } from '../../rigs/libreoffice.ts';

const COVER = { title: 'Quarterly Review', subtitle: 'Draft' };
const SALES = { title: 'Sales', bullets: ['North up 12%', 'South down 3%'] };
const RISKS = { title: 'Risks', bullets: ['Late supplier', 'Hiring'] };
const NEXT = { title: 'Next Steps', bullets: ['Launch on 6 May'] };
const DECK: Slide[] = [COVER, SALES, RISKS, NEXT];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'add-bullet',
      say: "add a bullet 'Currency swings' at the end of the list on the Risks slide, then save",
      plan: {
        steps: [
          { do: 'select', on: 'Slide 3' },
          { do: 'select', on: { text: 'Hiring' } },
          { do: 'key', value: 'End' },
          { do: 'type', value: '\nCurrency swings' },
          SAVE,
        ],
      },
      check: ({ file }) => deckIs(file, DECK.with(2, { ...RISKS, bullets: [...RISKS.bullets, 'Currency swings'] })),
    },
    {
      id: 'duplicate-and-retitle',
      say: "Could you duplicate the Sales slide and change the copy's title to Sales Forecast? Please save afterwards.",
      plan: {
        steps: [
          { do: 'select', on: 'Slide 2' },
          { do: 'command', value: 'Slide > Duplicate Slide' },
          { do: 'select', on: 'Slide 3' },
          { do: 'set', on: { text: 'Sales' }, value: 'Sales Forecast' },
          SAVE,
        ],
      },
      check: ({ file }) => deckIs(file, DECK.toSpliced(2, 0, { ...SALES, title: 'Sales Forecast' })),
    },
    {
      id: 'closing-slide',
      say: 'We need a closing slide. Put a new one at the very end with the title Questions and one bullet, Email Dana by Friday, and also the cover shouldnt say Draft any more, it should say Final. save it',
      plan: {
        steps: [
          { do: 'set', on: { text: 'Draft' }, value: 'Final' },
          { do: 'select', on: 'Slide 4' },
          { do: 'command', value: 'Slide > New Slide' },
          { do: 'press', on: { text: 'Click to add Title' } },
          { do: 'type', value: 'Questions' },
          { do: 'press', on: { text: 'Click to add Text' } },
          { do: 'type', value: 'Email Dana by Friday' },
          SAVE,
        ],
      },
      check: ({ file }) =>
        deckIs(file, [
          ...DECK.with(0, { ...COVER, subtitle: 'Final' }),
          { title: 'Questions', bullets: ['Email Dana by Friday'] },
        ]),
    },
    {
      id: 'south-figure',
      say: 'by how much is the South down according to this deck?',
      plan: {
        steps: [
          { do: 'select', on: 'Slide 2' },
          { do: 'read', on: { text: 'South' }, as: 'line' },
        ],
        answer: { from: 'line' },
      },
      answer: '3%',
    },
  ],
});
