import { ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/impress.ts';
import { deckIs, type Slide } from '../../rigs/impress-deck.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { propertiesOf, styleNamed, within, xmlIn } from '../../rigs/opendocument.ts';

const COVER = { title: 'Quarterly Review', subtitle: 'Draft' };
const SALES = { title: 'Sales', bullets: ['North up 12%', 'South down 3%'] };
const RISKS = { title: 'Risks', bullets: ['Late supplier', 'Hiring'] };
const NEXT = { title: 'Next Steps', bullets: ['Launch on 6 May'] };
const DECK: Slide[] = [COVER, SALES, RISKS, NEXT];

const slide = (number: number): Step => ({ do: 'select', on: `Slide ${number}` });
const nameSlide = (number: number, name: string): Step[] => [
  slide(number),
  { do: 'command', value: 'Slide > Rename Slide' },
  { do: 'set', on: 'Name', value: name },
  { do: 'press', on: 'OK' },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'two-corrections',
      say: 'The supplier problem is sorted, so on the Risks slide "Late supplier" should now read "Budget freeze". Also the cover still says Draft, make that Final. Save when done.',
      plan: {
        steps: [
          slide(3),
          { do: 'set', on: { text: 'Late supplier' }, value: 'Budget freeze' },
          slide(1),
          { do: 'set', on: { text: 'Draft' }, value: 'Final' },
          SAVE,
        ],
      },
      check: ({ file }) =>
        deckIs(file, [
          { ...COVER, subtitle: 'Final' },
          SALES,
          { ...RISKS, bullets: ['Budget freeze', 'Hiring'] },
          NEXT,
        ]),
      unaided: ({ keys }) =>
        keys(
          'Tab Tab F2',
          'ctrl+a',
          ['Final'],
          'Escape Escape',
          'Next Next',
          'Tab Tab F2',
          'ctrl+Home shift+End',
          ['Budget freeze'],
          'ctrl+s',
        ),
    },
    {
      id: 'loop',
      say: 'pls make the slideshow loop forever, its for the screen in reception. save it',
      plan: {
        steps: [
          { do: 'command', value: 'Slide Show > Slide Show Settings' },
          { do: 'set', on: { name: 'Loop and repeat after', role: 'radio' }, value: 'on' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        const [show] = within(xmlIn(file, 'content.xml'), 'presentation:settings');
        ok(show?.attributes['presentation:endless'] === 'true', 'The saved show does not loop.');
        deckIs(file, DECK);
      },
    },
    {
      id: 'four-by-three',
      say: 'I need the slides in old 4:3 format because the projector is not wide. Please change and save.',
      plan: {
        steps: [
          { do: 'command', value: 'Slide > Slide Properties' },
          { do: 'press', on: 'Screen 16:9' },
          { do: 'press', on: 'Screen 4:3' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        const styles = xmlIn(file, 'styles.xml');
        const layout = within(styles, 'style:master-page')[0]?.attributes['style:page-layout-name'];
        const page = propertiesOf(styleNamed(styles, layout, 'style:page-layout'));
        const [width = '', height = ''] = [page['fo:page-width'], page['fo:page-height']];
        const ratio = Number.parseFloat(width) / Number.parseFloat(height);
        ok(Math.abs(ratio - 4 / 3) < 0.01, `The saved slides are ${width} by ${height}.`);
        deckIs(file, DECK);
      },
    },
    {
      id: 'name-slides',
      say: 'Rename slide 2 to "Regional figures" and slide 4 to "Actions" (the slide names, leave the headings on them alone), then save',
      plan: { steps: [...nameSlide(2, 'Regional figures'), ...nameSlide(4, 'Actions'), SAVE] },
      check({ file }) {
        const names = within(xmlIn(file, 'content.xml'), 'draw:page').map(({ attributes }) => attributes['draw:name']);
        same('The names of the slides', names, ['page1', 'Regional figures', 'page3', 'Actions']);
        deckIs(file, DECK);
      },
    },
  ],
});
