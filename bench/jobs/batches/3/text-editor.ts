import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/text-editor.ts';
import { settingsAre } from '../../rigs/gtk-home.ts';

const TEXT = [
  'Picnic plan DRAFT',
  'Date: Saturday 14 June',
  'Marco brings the blankets.',
  'Marco books the van.',
  'Van hire: 87.50',
  'Food: 146.25',
  'Total:',
].join('\n');

const retype = (text: string, value: string): Step[] => [
  { do: 'select', on: { text } },
  { do: 'type', value },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'change-one-name',
      say: "Marco can't drive, so Ben books the van now (Marco still does the blankets). fix the name on that line and save",
      plan: { steps: [...retype('Marco books', 'Ben books'), { do: 'command', value: 'Save' }] },
      check: ({ files }) => files({ 'Documents/picnic.txt': TEXT.replace('Marco books', 'Ben books') }),
    },
    {
      id: 'final-version',
      say: 'change DRAFT to FINAL and the date to Sunday 15 June, then save it as picnic-final.txt in the same folder, the old file stays as it was',
      plan: {
        steps: [
          ...retype('DRAFT', 'FINAL'),
          ...retype('Saturday 14', 'Sunday 15'),
          { do: 'command', value: 'Save As' },
          { do: 'set', on: 'Name', value: '~/Documents/picnic-final.txt' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: ({ files }) =>
        files({ 'Documents/picnic-final.txt': TEXT.replace('DRAFT', 'FINAL').replace('Saturday 14', 'Sunday 15') }),
    },
    {
      id: 'no-spellcheck',
      say: 'stop it putting red squigles under words it thinks are spelt wrong',
      plan: { steps: [{ do: 'command', value: 'View > Check Spelling' }] },
      check: ({ settings }) => settings({ spellcheck: 'false' }),
    },
    {
      id: 'highlight-line',
      say: 'I keep losing my place. Can you make it highlight the line my cursor is on?',
      plan: {
        steps: [
          { do: 'command', value: 'Preferences' },
          { do: 'set', on: 'Highlight Current Line', value: 'on' },
        ],
      },
      async check({ settings }, stage) {
        const key = 'highlight-current-line';
        settingsAre(stage, 'org/gnome/TextEditor', { [key]: 'false' }, { [key]: 'true' });
        await settings();
      },
    },
  ],
});
