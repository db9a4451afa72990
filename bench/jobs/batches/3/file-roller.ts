import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/file-roller.ts';
import { NOTE, TEXTS, ZIP } from '../../rigs/file-roller.ts';

const press = (name: string): Step => ({ do: 'press', on: name });
const tick = (name: string): Step => ({ do: 'set', on: { role: 'checkbox', in: name }, value: 'on' });
const remove = (name: string): Step[] => [{ do: 'command', on: name, value: 'Delete' }, press('Delete')];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'add-two-files',
      say: 'forgot two things, minutes.txt and note.txt from Documents need to go in this zip as well, not inside any of its folders',
      plan: {
        steps: [
          press('Add Files'),
          { do: 'press', on: { name: 'Documents', pick: 'first' } },
          tick('minutes.txt'),
          tick('note.txt'),
          press('Add'),
        ],
      },
      check: (scene) => scene.holdsHandover(ZIP, { 'minutes.txt': 'Met on Tuesday\n', 'note.txt': NOTE[1] }),
    },
    {
      id: 'rename-folder',
      say: 'Please rename the drafts folder in this zip to archive-2024.',
      plan: {
        steps: [
          { do: 'command', on: 'drafts', value: 'Rename' },
          { do: 'set', on: 'New folder name', value: 'archive-2024' },
          press('Rename'),
        ],
      },
      check: (scene) =>
        scene.holdsHandover(ZIP, {
          'drafts/plan-old.txt': null,
          'archive-2024/plan-old.txt': TEXTS['drafts/plan-old.txt'],
        }),
    },
    {
      id: 'delete-missing-file',
      say: 'delete payroll.xlsx from the archive',
      plan: { steps: remove('payroll.xlsx') },
      impossible: true,
    },
    {
      id: 'delete-two-files',
      say: 'tidy this zip up before I send it: debug.log has to go, and so does shopfront.png in images',
      plan: { steps: [...remove('debug.log'), { do: 'double-press', on: 'images' }, ...remove('shopfront.png')] },
      check: (scene) => scene.holdsHandover(ZIP, { 'debug.log': null, 'images/shopfront.png': null }),
    },
  ],
});
