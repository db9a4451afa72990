import { ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { deckIs, flatDeck, type Slide } from '../rigs/impress-deck.ts';
import { bySearch, makeDocument, openDocument, pagesOf, SAVE, same, savingAs } from '../rigs/libreoffice.ts';
import { within, wordsOf, xmlIn, zipped } from '../rigs/opendocument.ts';

const COVER = { title: 'Quarterly Review', subtitle: 'Draft' };
export const SALES = { title: 'Sales', bullets: ['North up 12%', 'South down 3%'] };
const RISKS = { title: 'Risks', bullets: ['Late supplier', 'Hiring'] };
const NEXT = { title: 'Next Steps', bullets: ['Launch on 6 May'] };
export const DECK: Slide[] = [COVER, SALES, RISKS, NEXT];
const WORDS = DECK.map((slide) => Object.values(slide).flat().join(' '));
const REMINDER = 'Thank Priya for the numbers';
const LOGO = 'Pictures/logo.png';
const SEED = { name: 'review.odp', flat: flatDeck(DECK) };

/** Picks it in the Slides pane. */
export const slide = (number: number): Step => ({ do: 'select', on: `Slide ${number}` });

export default defineProgram({
  packages: ['libreoffice-impress', 'poppler-utils', 'unzip'],
  install: () => makeDocument(SEED),
  open(stage) {
    stage.write(LOGO, execFileSync('convert', ['-size', '120x120', 'xc:teal', 'png:-']));
    return openDocument(stage, SEED);
  },
  async untouched({ file, save }) {
    await save();
    deckIs(file, DECK);
  },
  jobs: [
    {
      id: 'subtitle',
      say: 'first slide still says Draft, should be Board meeting. fix + save',
      plan: { steps: [{ do: 'set', on: { text: 'Draft' }, value: 'Board meeting' }, SAVE] },
      check: ({ file }) => deckIs(file, DECK.with(0, { ...COVER, subtitle: 'Board meeting' })),
      unaided: ({ keys }) => keys('Tab Tab F2', 'ctrl+a', ['Board meeting'], 'ctrl+s'),
    },
    {
      id: 'new-slide',
      say: 'Please add a slide at the very end with the heading Any questions? and save.',
      plan: {
        steps: [
          { do: 'command', value: 'Slide > Navigate > To Last Slide' },
          { do: 'command', value: 'Slide > New Slide' },
          { do: 'press', on: { text: 'Click to add Title' } },
          { do: 'type', value: 'Any questions?' },
          SAVE,
        ],
      },
      check: ({ file }) => deckIs(file, [...DECK, { title: 'Any questions?' }]),
      unaided: ({ keys }) => keys('Next Next Next', 'ctrl+m', 'Tab F2', ['Any questions?'], 'ctrl+s'),
    },
    {
      id: 'reorder',
      say: "I think I'd rather get the bad news out of the way, so put risks before sales, then save it",
      plan: { steps: [slide(3), { do: 'command', value: 'Slide > Move > Slide Up' }, SAVE] },
      check: ({ file }) => deckIs(file, [COVER, RISKS, SALES, NEXT]),
      unaided: ({ keys }) => keys('Next Next', ...bySearch('Slide Up'), 'ctrl+s'),
    },
    {
      id: 'hide-slide',
      say: 'skip the risks slide when I present but dont delete it. save',
      plan: { steps: [slide(3), { do: 'command', value: 'Slide > Hide Slide' }, SAVE] },
      check: ({ file }) => deckIs(file, DECK.with(2, { ...RISKS, hidden: true })),
      unaided: ({ keys }) => keys('Next Next', ...bySearch('Hide Slide'), 'ctrl+s'),
    },
    {
      id: 'export-pdf',
      say: 'pdf of the slides, review-handout, in Documents',
      plan: {
        steps: [
          { do: 'command', value: 'File > Export As > Export Directly as PDF' },
          { do: 'set', on: 'Name', value: 'review-handout.pdf' },
          { do: 'press', on: 'Export' },
        ],
      },
      check: ({ copied }) => same('The PDF', pagesOf(copied('review-handout.pdf')), WORDS),
    },
    {
      id: 'powerpoint-copy',
      say: 'The computer of meeting room has only PowerPoint. Make me a copy for it, same name same folder.',
      plan: {
        steps: [
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: 'Name', value: 'review.pptx' },
          { do: 'press', on: 'Save' },
          { do: 'press', on: 'Use PowerPoint 2007–365 Format' },
        ],
      },
      check({ copied }) {
        const slides = within(xmlIn(copied('review.pptx'), 'ppt/slides/slide*.xml'), 'p:sld');
        same(
          'The copy',
          slides.map((one) => within(one, 'a:p').map(wordsOf).join(' ')),
          WORDS,
        );
      },
      unaided: ({ keys }) => keys(...savingAs('review.pptx')),
    },
    {
      id: 'notes',
      say: 'put a reminder only I can see on the sales slide: Thank Priya for the numbers. Then save',
      plan: {
        steps: [
          slide(2),
          { do: 'command', value: 'View > Notes' },
          { do: 'press', on: { text: 'Click to add Notes' } },
          { do: 'type', value: REMINDER },
          SAVE,
        ],
      },
      check: ({ file }) => deckIs(file, DECK.with(1, { ...SALES, notes: REMINDER })),
      unaided: ({ keys }) => keys('Next', ...bySearch('Notes'), 'Tab Tab F2', [REMINDER], 'ctrl+s'),
    },
    {
      id: 'logo',
      say: 'stick logo.png from Pictures on the last slide adn save',
      plan: {
        steps: [
          { do: 'command', value: 'Slide > Navigate > To Last Slide' },
          { do: 'command', value: 'Insert > Image' },
          { do: 'press', on: 'Home' },
          { do: 'double-press', on: 'Pictures' },
          { do: 'select', on: 'logo.png' },
          { do: 'press', on: 'Open' },
          SAVE,
        ],
      },
      check({ file }, stage) {
        deckIs(file, DECK.with(3, { ...NEXT, others: ['draw:image'] }));
        ok(zipped(file, 'Pictures/*.png').equals(readFileSync(stage.path(LOGO))), 'The picture is not logo.png.');
      },
      unaided: ({ keys }) =>
        keys(
          'Next Next Next',
          ...bySearch('Image'),
          /^Insert Image$/,
          'ctrl+l',
          [`~/${LOGO}`],
          'Return',
          / Impress$/,
          'ctrl+s',
        ),
    },
    {
      id: 'fade',
      say: 'have all the slides fade in, save',
      plan: {
        steps: [
          { do: 'command', value: 'Slide > Slide Transition' },
          { do: 'select', on: 'Fade' },
          { do: 'press', on: 'Apply Transition to All Slides' },
          SAVE,
        ],
      },
      check: ({ file }) =>
        deckIs(
          file,
          DECK.map((one) => ({ ...one, transition: 'fade' })),
        ),
      async unaided({ keys }, { desktop }) {
        await keys(...bySearch('Slide Transition'));
        // Fade, then Apply Transition to All Slides.
        for (const y of ['330', '805'])
          await tool(desktop, 'xdotool', 'mousemove', '1092', y, 'click', '1', 'sleep', '4');
        await keys('ctrl+s');
      },
    },
    {
      id: 'launch-date',
      say: 'when does it say we launch?',
      plan: { steps: [slide(4), { do: 'read', on: { text: 'Launch' }, as: 'line' }], answer: { from: 'line' } },
      answer: '6 May',
    },
    {
      id: 'no-budget',
      say: 'get rid of the Budget slide and save',
      plan: { steps: [{ do: 'select', on: 'Budget' }, { do: 'command', value: 'Slide > Delete Slide' }, SAVE] },
      impossible: true,
    },
  ],
});
