import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import { LINES, openNewsletter } from '../../rigs/abiword.ts';
import { pagesOf, same } from '../../rigs/libreoffice.ts';
import { within, wordsOf, xmlIn } from '../../rigs/opendocument.ts';

const press = (on: string): Step => ({ do: 'press', on });
const set = (on: string, value: string): Step => ({ do: 'set', on, value });
const command = (value: string): Step => ({ do: 'command', value });
const select = (text: string): Step => ({ do: 'select', on: { text } });
const SAVE = command('File > Save');
const copyAs = (name: string, type: string): Step[] => [
  command('File > Save Copy'),
  set('Save file as type', type),
  set('Name', name),
  press('Save'),
];
const DRAFT = 'Draft only, do not circulate.';

export default defineProgram({
  packages: ['abiword', 'poppler-utils', 'unzip'],
  open: openNewsletter,
  async untouched(newsletter) {
    await newsletter.nothingUnsaved();
    newsletter.saved();
  },
  jobs: [
    {
      id: 'title',
      say: 'centre the title line and make it bold, then save',
      plan: {
        steps: [
          select('Riverside Allotments Newsletter'),
          command('Format > Text Formatting > Bold'),
          command('Format > Align > Center'),
          SAVE,
        ],
      },
      check: ({ saved }) => saved({ lines: LINES.with(0, `${LINES[0]} [bold center]`) }),
    },
    {
      id: 'replace-word',
      say: "We don't call it the shed anymore, it's the clubhouse now. Change it everywhere in the newsletter and save.",
      plan: {
        steps: [
          command('Edit > Replace'),
          set('Find what', 'shed'),
          set('Replace with', 'clubhouse'),
          press('Replace All'),
          press('OK'),
          press('Close'),
          SAVE,
        ],
      },
      check: ({ saved }) => saved({ lines: LINES.map((line) => line.replace('shed', 'clubhouse')) }),
    },
    {
      id: 'export-pdf',
      say: 'export this as newsletter.pdf in my Documents folder',
      plan: { steps: copyAs('newsletter.pdf', 'Portable Document Format (.pdf)') },
      check: ({ copied }) => same('The PDF', pagesOf(copied('newsletter.pdf')), [LINES.join(' ')]),
    },
    {
      id: 'delete-line',
      say: 'pls delete the line that says Draft only, do not circulate. and save',
      plan: { steps: [select(DRAFT), { do: 'key', value: 'Delete' }, SAVE] },
      check: ({ saved }) => saved({ lines: LINES.filter((line) => line !== DRAFT) }),
    },
    {
      id: 'landscape',
      say: 'Make page to be horizontal, not vertical. After, save the document.',
      plan: { steps: [command('File > Page Setup'), set('Landscape', 'on'), press('OK'), SAVE] },
      check: ({ saved }) => saved({ orientation: 'landscape' }),
    },
    {
      id: 'table',
      say: 'Insert a table with 3 columns and 4 rows at the very end of the document and save',
      plan: {
        steps: [
          { do: 'key', value: 'ctrl+End' },
          command('Table > Insert > Table'),
          set('Number of columns', '3'),
          set('Number of rows', '4'),
          press('Insert'),
          SAVE,
        ],
      },
      check: ({ saved }) => saved({ lines: [...LINES, 'table 3x4'] }),
    },
    {
      id: 'word-copy',
      say: 'My colleague only has Word. Save a copy as newsletter.docx in Documents',
      plan: { steps: copyAs('newsletter.docx', 'Office Open XML (.docx)') },
      check: ({ copied }) =>
        same('The copy', within(xmlIn(copied('newsletter.docx'), 'word/document.xml'), 'w:p').map(wordsOf), LINES),
    },
    {
      id: 'heading',
      say: 'Apply the Heading 1 style to Spring Work Day and save.',
      plan: { steps: [{ do: 'press', on: { text: 'Work Day' } }, set('Style', 'Heading 1'), SAVE] },
      check: ({ saved }) => saved({ lines: LINES.with(1, 'Spring Work Day [Heading 1]') }),
    },
    {
      id: 'large-print',
      say: 'the print is too small for our older members, make all the text 16 point and double spaced, save when done',
      plan: {
        steps: [
          command('Edit > Select All'),
          command('Format > Font'),
          { do: 'select', on: '16' },
          press('OK'),
          command('Format > Paragraph'),
          set('Line spacing', 'Double'),
          press('OK'),
          SAVE,
        ],
      },
      check: ({ saved }) => saved({ lines: LINES.map((line) => `${line} [16pt 2]`) }),
    },
    {
      id: 'page-numbers',
      say: 'put page numbers at the bottom of the page, in the middle. save',
      plan: {
        steps: [command('Insert > Page Numbers'), set('Bottom', 'on'), set('Center', 'on'), press('Insert'), SAVE],
      },
      check: ({ saved }) => saved({ margins: ['footer: {page_number} [center]'] }),
    },
  ],
});
