import { existsSync } from 'node:fs';
import { defineProgram } from '../../job.ts';
import base from '../../programs/nautilus.ts';

const RECIPES = 'Documents/Recipes';
const OPEN_RECIPES = { do: 'double-press', on: 'Recipes' } as const;

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'baking-folder',
      say: 'make a folder called Baking inside Recipes and move the bread recipe into it',
      plan: {
        steps: [
          OPEN_RECIPES,
          { do: 'command', value: 'New Folder' },
          { do: 'set', on: 'Folder name', value: 'Baking' },
          { do: 'press', on: 'Create' },
          { do: 'drag', on: 'bread.txt', to: 'Baking' },
        ],
      },
      check: ({ files }) =>
        files({
          [`${RECIPES}/Baking/`]: '',
          [`${RECIPES}/Baking/bread.txt`]: 'How to make bread.',
          [`${RECIPES}/bread.txt`]: null,
        }),
    },
    {
      id: 'rename-recipe',
      say: 'curry.txt in Recipes is really a dal recipe, rename it to dal.txt',
      plan: {
        steps: [
          OPEN_RECIPES,
          { do: 'command', on: 'curry.txt', value: 'Rename' },
          { do: 'set', on: { role: 'textfield' }, value: 'dal.txt' },
          { do: 'press', on: 'Rename' },
        ],
      },
      check: ({ files }) => files({ [`${RECIPES}/curry.txt`]: null, [`${RECIPES}/dal.txt`]: 'How to make curry.' }),
    },
    {
      id: 'copy-notes',
      say: 'I want copy of notes.txt inside the Archive folder, original must stay where is',
      plan: {
        steps: [
          { do: 'command', on: 'notes.txt', value: 'Copy' },
          { do: 'double-press', on: 'Archive' },
          { do: 'key', value: 'ctrl+v' },
        ],
      },
      check: ({ files }) => files({ 'Documents/Archive/notes.txt': 'Call the plumber' }),
    },
    {
      id: 'remove-recipe',
      say: 'get rid of the soup recipe',
      plan: { steps: [OPEN_RECIPES, { do: 'command', on: 'soup.txt', value: 'Move to Trash' }] },
      check({ files }, stage) {
        const trashed = '.local/share/Trash/files/soup.txt';
        files({
          [`${RECIPES}/soup.txt`]: null,
          [trashed]: existsSync(stage.path(trashed)) ? 'How to make soup.' : null,
        });
      },
    },
  ],
});
