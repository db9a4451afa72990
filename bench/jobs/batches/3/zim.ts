import { ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/zim.ts';
import { PAGES, page } from '../../rigs/zim.ts';

const press = (name: string): Step => ({ do: 'press', on: name });
const command = (value: string): Step => ({ do: 'command', value });
const SAVE = command('File > Save');

const was = (path: keyof typeof PAGES) => page(path, PAGES[path]);

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'clear-out',
      say: 'Get rid of the Scratch page, then add a last line to Archive saying "Cleared out in May" and save',
      plan: {
        steps: [
          press('Scratch'),
          command('File > Delete Page'),
          press('OK'),
          { do: 'press', on: { name: 'Archive', role: 'cell' } },
          { do: 'key', value: 'Mod+End' },
          { do: 'type', value: 'Cleared out in May' },
          SAVE,
        ],
      },
      check: (notes) => notes.changed([`${was('Archive')}\nCleared out in May`], [was('Archive'), was('Scratch')]),
    },
    {
      id: 'delivery-day',
      say: 'which day does mossfield deliver? its in my garden notes',
      plan: {
        steps: [press('Projects'), press('Garden'), { do: 'read', on: { text: 'delivers' }, as: 'day' }],
        answer: { from: 'day' },
      },
      answer: 'Thursday',
    },
    {
      id: 'bold-name',
      say: 'on the Kitchen page under Projects make the name Anselm bold, then save',
      plan: {
        steps: [
          press('Projects'),
          press('Kitchen'),
          { do: 'select', on: { text: 'Anselm' } },
          command('Format > Strong'),
          SAVE,
        ],
      },
      check: (notes) =>
        notes.changed([was('Projects/Kitchen').replace('Anselm', '**Anselm**')], [was('Projects/Kitchen')]),
    },
    {
      id: 'home-page',
      say: 'I want that the Home button brings me to Shopping page. Please change the home page of this notebook.',
      plan: { steps: [command('File > Properties'), { do: 'set', on: 'Home Page', value: 'Shopping' }, press('OK')] },
      check(notes, stage) {
        const properties = stage.read('Notebooks/Notes/notebook.zim');
        ok(/^home=:?Shopping$/m.test(properties), 'The home page is not Shopping.');
        ok(/^name=Notes$/m.test(properties), 'The notebook has another name.');
        notes.changed();
      },
    },
  ],
});
