import { defineProgram } from '../../job.ts';
import base from '../../programs/nautilus.ts';
import { settingsAre } from '../../rigs/gtk-home.ts';

const PREFERENCES = { 'click-policy': 'double', 'show-delete-permanently': 'false', 'show-create-link': 'false' };

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'file-for-taxes',
      say: 'Inside Archive make a folder called Taxes 2024, then move the March invoice into it.',
      plan: {
        steps: [
          { do: 'command', on: 'invoice-march.pdf', value: 'Cut' },
          { do: 'double-press', on: 'Archive' },
          { do: 'command', value: 'New Folder' },
          { do: 'set', on: 'Folder name', value: 'Taxes 2024' },
          { do: 'press', on: 'Create' },
          { do: 'command', on: 'Taxes 2024', value: 'Paste Into Folder' },
        ],
      },
      check: ({ files }) =>
        files({
          'Documents/invoice-march.pdf': null,
          'Documents/Archive/Taxes 2024/': '',
          'Documents/Archive/Taxes 2024/invoice-march.pdf': /^%PDF-1\.4\n% invoice-march\.pdf\n.*%%EOF$/s,
        }),
    },
    {
      id: 'in-the-trash',
      say: 'whats the name of the file sitting in my trash?',
      plan: {
        steps: [
          { do: 'press', on: 'Trash' },
          { do: 'read', on: { text: '.txt' }, as: 'name' },
        ],
        answer: { from: 'name' },
      },
      answer: 'lease',
    },
    {
      id: 'tidy-recipes',
      say: "Please go in Recipes, change name of curry.txt to thai curry.txt, and the soup one I don't need, throw it to trash.",
      plan: {
        steps: [
          { do: 'double-press', on: 'Recipes' },
          { do: 'command', on: 'curry.txt', value: 'Rename' },
          { do: 'set', on: { role: 'textfield' }, value: 'thai curry.txt' },
          { do: 'press', on: 'Rename' },
          { do: 'command', on: 'soup.txt', value: 'Move to Trash' },
        ],
      },
      check: ({ files }) =>
        files({
          'Documents/Recipes/curry.txt': null,
          'Documents/Recipes/thai curry.txt': 'How to make curry.',
          'Documents/Recipes/soup.txt': null,
          '.local/share/Trash/files/soup.txt': 'How to make soup.',
        }),
    },
    {
      id: 'single-click',
      say: "I'd like things to open with one click instead of a double click",
      plan: {
        steps: [
          { do: 'command', value: 'Preferences' },
          { do: 'set', on: 'Action to Open Items', value: 'Single click' },
        ],
      },
      check({ files }, stage) {
        settingsAre(stage, 'org/gnome/nautilus/preferences', PREFERENCES, { 'click-policy': 'single' });
        files();
      },
    },
  ],
});
