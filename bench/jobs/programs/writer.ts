import type { Step } from '../../../src/core/plan/schema.ts';
import { fileHolds } from '../../eval/stage/programs.ts';
import { defineProgram } from '../job.ts';
import { makeDocument, openDocument, pagesOf, SAVE, same, savingAs } from '../rigs/libreoffice.ts';
import { within, wordsOf, xmlIn } from '../rigs/opendocument.ts';
import { mousepadBehind } from '../rigs/second.ts';
import { flatText, textIs } from '../rigs/writer-document.ts';

export const THINGS = ['Gloves', 'Seed trays', 'A packed lunch'];
const LAST = 'Contact Maria Lopez with questions.';
export const TEXT = [
  'Garden Club News',
  'Our spring fair is on 12 April at Oak Hall.',
  'Please bring:',
  ...THINGS,
  'Tickets cost 8 pounds. Parking at Oak Hall is free.',
  LAST,
];
const NOTE = 'Doors open at 9:30 sharp.';
const SEED = { name: 'newsletter.odt', flat: flatText(TEXT) };

const TO_THE_END: Step = { do: 'key', value: 'Mod+End' };
const NEXT_CELL: Step = { do: 'key', value: 'Tab' };

export default defineProgram({
  packages: ['poppler-utils', 'unzip'],
  install: () => makeDocument(SEED),
  open: (stage) => openDocument(stage, SEED),
  async untouched({ file, save }) {
    await save();
    textIs(file, TEXT);
  },
  jobs: [
    {
      id: 'bold-title',
      say: 'top line bold + centered, save',
      plan: {
        steps: [
          { do: 'select', on: { text: 'Garden Club News' } },
          { do: 'command', value: 'Format > Text > Bold' },
          { do: 'command', value: 'Format > Align Text > Centered' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT.with(0, 'Garden Club News [bold center]')),
      unaided: ({ keys }) => keys('shift+End ctrl+b ctrl+e ctrl+s'),
    },
    {
      id: 'replace-venue',
      say: "So the venue fell through and we're at Elm Lodge now, can you fix it wherever it still says Oak Hall and save it",
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Find and Replace' },
          { do: 'set', on: 'Find', value: 'Oak Hall' },
          { do: 'set', on: 'Replace', value: 'Elm Lodge' },
          { do: 'press', on: 'Replace All' },
          { do: 'press', on: 'Close' },
          SAVE,
        ],
      },
      check: ({ file }) =>
        textIs(
          file,
          TEXT.map((line) => line.replace('Oak Hall', 'Elm Lodge')),
        ),
    },
    {
      id: 'bullets',
      say: 'put dots in front of the three things people have to bring, like a proper list. save after',
      plan: {
        steps: [
          { do: 'select', on: { text: THINGS.join('\n') } },
          { do: 'command', value: 'Format > Lists > Unordered List' },
          SAVE,
        ],
      },
      check: ({ file }) =>
        textIs(
          file,
          TEXT.map((line) => (THINGS.includes(line) ? `• ${line}` : line)),
        ),
      unaided: ({ keys }) => keys('Down Down Down shift+Down shift+Down shift+End shift+F12 ctrl+s'),
    },
    {
      id: 'export-pdf',
      say: 'I need a pdf of this called april-news in Documents',
      plan: {
        steps: [
          { do: 'command', value: 'File > Export As > Export Directly as PDF' },
          { do: 'set', on: 'Name', value: 'april-news.pdf' },
          { do: 'press', on: 'Export' },
        ],
      },
      check: ({ copied }) => same('The PDF', pagesOf(copied('april-news.pdf')), [TEXT.join(' ')]),
    },
    {
      id: 'word-copy',
      say: 'My colleague have only Word. Please make for her a copy she can open, name newsletter-word, same folder.',
      plan: {
        steps: [
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: 'Name', value: 'newsletter-word.docx' },
          { do: 'press', on: 'Save' },
          { do: 'press', on: 'Use Word 2007–365 Format' },
        ],
      },
      check: ({ copied }) =>
        same('The copy', within(xmlIn(copied('newsletter-word.docx'), 'word/document.xml'), 'w:p').map(wordsOf), TEXT),
      unaided: ({ keys }) => keys(...savingAs('newsletter-word.docx')),
    },
    {
      id: 'page-numbers',
      say: 'page numbrs at the bottom pls and save',
      plan: {
        steps: [
          { do: 'command', value: 'Insert > Header and Footer > Footer > Default Page Style' },
          { do: 'command', value: 'Insert > Page Number' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT, { edges: ['footer: #'] }),
    },
    {
      id: 'landscape',
      say: 'Would you turn the page sideways and give it 3 cm margins all round, then save? Thank you.',
      plan: {
        steps: [
          { do: 'command', value: 'Format > Page Style' },
          { do: 'press', on: { name: 'Page', role: 'tab' } },
          { do: 'set', on: 'Landscape', value: 'on' },
          ...['Left', 'Right', 'Top', 'Bottom'].map((on): Step => ({ do: 'set', on, value: '3 cm' })),
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT, { size: [29.7, 21], margins: 3 }),
    },
    {
      id: 'table',
      say: 'add a 2x2 table at the end, Stall and Owner on top, Herbs and Tom under them. Save.',
      plan: {
        steps: [
          TO_THE_END,
          { do: 'command', value: 'Table > Insert Table' },
          { do: 'set', on: 'Columns', value: '2' },
          { do: 'set', on: 'Rows', value: '2' },
          { do: 'press', on: 'Insert' },
          ...['Stall', 'Owner', 'Herbs'].flatMap((value): Step[] => [{ do: 'type', value }, NEXT_CELL]),
          { do: 'type', value: 'Tom' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, [...TEXT, 'Stall | Owner', 'Herbs | Tom']),
      unaided: ({ keys }) => keys('ctrl+End ctrl+F12', 'Return', ['Stall\tOwner\tHerbs\tTom'], 'ctrl+s'),
    },
    {
      id: 'word-count',
      say: 'how many words is this?',
      plan: { steps: [{ do: 'read', on: { text: 'words' }, as: 'count' }], answer: { from: 'count' } },
      answer: '36',
    },
    {
      id: 'no-photo',
      say: 'make the photo of the greenhouse half as big and save',
      plan: {
        steps: [
          { do: 'press', on: { name: 'greenhouse', role: 'image' } },
          { do: 'command', value: 'Format > Image > Properties' },
          { do: 'set', on: 'Keep ratio', value: 'on' },
          { do: 'read', on: 'Width', as: 'width' },
          { do: 'set', on: 'Width', value: { calc: [{ from: 'width' }, '/', '2'] } },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      impossible: true,
    },
    {
      id: 'from-mousepad',
      say: "take the sentence I've got in Mousepad and stick it at the end of the newsletter on its own line, then save",
      second: (_, stage) => mousepadBehind(stage, 'Documents/note.txt', NOTE),
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad' },
          { do: 'read', on: { role: 'textarea' }, as: 'sentence' },
          { do: 'open', value: 'LibreOffice Writer' },
          TO_THE_END,
          { do: 'key', value: 'Enter' },
          { do: 'type', value: { from: 'sentence' } },
          SAVE,
        ],
      },
      check({ file }, stage) {
        textIs(file, [...TEXT, NOTE]);
        fileHolds(stage, 'Documents/note.txt', NOTE);
      },
      unaided: ({ keys }) => keys('ctrl+End Return', [NOTE], 'ctrl+s'),
    },
  ],
});
