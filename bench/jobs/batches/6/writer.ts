import { defineProgram } from '../../job.ts';
import base, { TEXT, THINGS } from '../../programs/writer.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { within, wordsOf, xmlIn } from '../../rigs/opendocument.ts';
import { textIs } from '../../rigs/writer-document.ts';

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'ticket-price',
      say: "The ticket price went up, it's 10 pounds now. Fix that and save.",
      plan: { steps: [{ do: 'set', on: { text: '8 pounds' }, value: '10 pounds' }, SAVE] },
      check: ({ file }) =>
        textIs(
          file,
          TEXT.map((line) => line.replace('8 pounds', '10 pounds')),
        ),
    },
    {
      id: 'header',
      say: 'Put "Riverside Garden Club" in the page header and save it',
      plan: {
        steps: [
          { do: 'command', value: 'Insert > Header and Footer > Header > Default Page Style' },
          { do: 'type', value: 'Riverside Garden Club' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT, { edges: ['header: Riverside Garden Club'] }),
    },
    {
      id: 'sort-things',
      say: 'sort the three things to bring alphabetically, then save',
      plan: {
        steps: [
          { do: 'select', on: { text: THINGS.join('\n') } },
          { do: 'command', value: 'Tools > Sort' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check: ({ file }) => textIs(file, TEXT.toSpliced(TEXT.indexOf(THINGS[0]), THINGS.length, ...THINGS.toSorted())),
    },
    {
      id: 'a5-paper',
      say: "we're printing these as little handouts so change the paper to A5 pls, and save",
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
    {
      id: 'title-and-subject',
      say: "In the document's properties, set the title to Spring Newsletter and the subject to Annual fair. Save afterwards.",
      plan: {
        steps: [
          { do: 'command', value: 'File > Properties' },
          { do: 'press', on: { name: 'Description', role: 'tab' } },
          { do: 'set', on: 'Title', value: 'Spring Newsletter' },
          { do: 'set', on: 'Subject', value: 'Annual fair' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        const meta = xmlIn(file, 'meta.xml');
        const found = ['dc:title', 'dc:subject', 'meta:keyword', 'dc:description'].map((tag) =>
          within(meta, tag).map(wordsOf),
        );
        same('The title, subject, keywords and comments', found, [['Spring Newsletter'], ['Annual fair'], [], []]);
        textIs(file, TEXT);
      },
    },
  ],
});
