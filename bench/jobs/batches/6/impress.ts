import { ok } from 'node:assert';
import { defineProgram } from '../../job.ts';
import base, { DECK, SALES, slide } from '../../programs/impress.ts';
import { deckIs } from '../../rigs/impress-deck.ts';
import { SAVE, same } from '../../rigs/libreoffice.ts';
import { paragraphsOf, propertiesOf, styleNamed, within, xmlIn } from '../../rigs/opendocument.ts';

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'empty-table',
      say: 'On the Sales slide put a table with 3 columns and 4 rows, leave it empty, save.',
      plan: {
        steps: [
          slide(2),
          { do: 'command', value: 'Insert > Table' },
          { do: 'set', on: 'Number of columns', value: '3' },
          { do: 'set', on: 'Number of rows', value: '4' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        deckIs(file, DECK.with(1, { ...SALES, others: ['table:table'] }));
        const [table] = within(xmlIn(file, 'content.xml'), 'table:table');
        const cells = within(table, 'table:table-row').map((row) => within(row, 'table:table-cell').length);
        same('The cells of each row', cells, [3, 3, 3, 3]);
        same('The words in the table', paragraphsOf(table).join(''), '');
      },
    },
    {
      id: 'four-by-three',
      say: 'the projector in that room is an old square-ish one, so change the slides to 4:3 and save',
      plan: {
        steps: [
          { do: 'command', value: 'Slide > Slide Properties' },
          { do: 'set', on: 'Height', value: '8.27' },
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
        ok(Math.abs(ratio - 4 / 3) < 0.01, `The slides are ${width} by ${height}.`);
        deckIs(file, DECK);
      },
    },
    {
      id: 'loop-show',
      say: 'This will run unattended in the lobby: set the slide show to loop back to the start when it ends. Save it after.',
      plan: {
        steps: [
          { do: 'command', value: 'Slide Show > Slide Show Settings' },
          { do: 'press', on: 'Loop and repeat after' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check({ file }) {
        const [settings] = within(xmlIn(file, 'content.xml'), 'presentation:settings');
        ok(settings?.attributes['presentation:endless'] === 'true', 'The saved show does not loop.');
        deckIs(file, DECK);
      },
    },
  ],
});
