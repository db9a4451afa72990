import { defineProgram } from '../../job.ts';
import base from '../../programs/impress.ts';
import { deckIs, type Slide } from '../../rigs/impress-deck.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { within, wordsOf, xmlIn } from '../../rigs/opendocument.ts';

const RISKS = { title: 'Risks', bullets: ['Late supplier', 'Hiring'] };
const NEXT = { title: 'Next Steps', bullets: ['Launch on 6 May'] };
const DECK: Slide[] = [
  { title: 'Quarterly Review', subtitle: 'Draft' },
  { title: 'Sales', bullets: ['North up 12%', 'South down 3%'] },
  RISKS,
  NEXT,
];

const savedAs = (file: string, tag: string) => within(xmlIn(file, 'content.xml'), tag);

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'name-slide',
      say: 'Could you give slide 2 the name Regional Figures? Only its name in the slide list, the heading on it should stay as it is. Please save afterwards.',
      plan: {
        steps: [
          { do: 'select', on: 'Slide 2' },
          { do: 'command', value: 'Slide > Rename Slide' },
          { do: 'set', on: 'Name', value: 'Regional Figures' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        deckIs(file, DECK);
        const names = savedAs(file, 'draw:page').map(({ attributes }) => attributes['draw:name']);
        same('The names of the slides', names, ['page1', 'Regional Figures', 'page3', 'page4']);
      },
    },
    {
      id: 'loop-show',
      say: 'This will play on the screen in reception, so when last slide is finish the show must begin again from first, without end. Make this setting and save',
      plan: {
        steps: [
          { do: 'command', value: 'Slide Show > Slide Show Settings' },
          { do: 'set', on: { name: 'Loop and repeat after', role: 'radio' }, value: 'on' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        deckIs(file, DECK);
        const [settings] = savedAs(file, 'presentation:settings');
        same('The show is endless', settings?.attributes['presentation:endless'], 'true');
        same('The show starts at', settings?.attributes['presentation:start-page'] ?? 'page1', 'page1');
      },
    },
    {
      id: 'empty-table',
      say: 'empty table on the Next Steps slide, 3 columns 4 rows, save',
      plan: {
        steps: [
          { do: 'select', on: 'Slide 4' },
          { do: 'command', value: 'Insert > Table' },
          { do: 'set', on: 'Number of columns', value: '3' },
          { do: 'set', on: 'Number of rows', value: '4' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        deckIs(file, DECK.with(3, { ...NEXT, others: ['table:table'] }));
        const cells = savedAs(file, 'table:table-row').map((row) => within(row, 'table:table-cell').map(wordsOf));
        same('The table', cells, Array(4).fill(['', '', '']));
      },
    },
    {
      id: 'swap-bullet',
      say: "we're not worried about hiring any more, so on the risks slide that bullet should say Currency swings instead. leave the other one alone and save it",
      plan: {
        steps: [{ do: 'select', on: 'Slide 3' }, { do: 'set', on: { text: 'Hiring' }, value: 'Currency swings' }, SAVE],
      },
      check: ({ file }) => deckIs(file, DECK.with(2, { ...RISKS, bullets: ['Late supplier', 'Currency swings'] })),
      unaided: ({ keys }) => keys('Next Next', 'Tab Tab F2', 'ctrl+End shift+Home', ['Currency swings'], 'ctrl+s'),
    },
  ],
});
