import { editor } from '../../eval/stage/programs.ts';
import { defineProgram } from '../job.ts';

const TEXT = 'milk\neggs\n';

export default defineProgram({
  open: (stage) => editor(stage, 'list.txt', TEXT),
  untouched: (file) => file.saved(TEXT),
  jobs: [
    {
      id: 'add-line',
      say: 'add bread and save',
      plan: {
        steps: [
          { do: 'type', on: { role: 'textarea' }, at: 'end', value: 'bread' },
          { do: 'command', value: 'File > Save' },
        ],
      },
      check: (file) => file.saved(`${TEXT}bread`),
    },
  ],
});
