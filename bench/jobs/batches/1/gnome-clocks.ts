import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/gnome-clocks.ts';
import { GYM, WORK } from '../../rigs/gnome-clocks.ts';

const press = (name: string): Step => ({ do: 'press', on: name });

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'weekend-alarm',
      say: 'I need an alarm called Market at 8:15 in the morning, Saturdays and Sundays only',
      plan: {
        steps: [
          press('Alarms'),
          press('New Alarm'),
          { do: 'set', on: { role: 'spinbutton', pick: 1 }, value: '8' },
          { do: 'set', on: { role: 'spinbutton', pick: 2 }, value: '15' },
          { do: 'set', on: { name: 'S', pick: 'first' }, value: 'on' },
          { do: 'set', on: { name: 'S', pick: 'last' }, value: 'on' },
          { do: 'set', on: 'Name', value: 'Market' },
          press('Add'),
        ],
      },
      check: (clocks) =>
        clocks.holds({ alarms: [WORK, GYM, { ...WORK, name: 'Market', time: '08:15', days: [6, 7] }] }),
    },
    {
      id: 'swap-city',
      say: 'We closed the Tokyo office and opened one in Nairobi, so take Tokyo off my world clocks and put Nairobi on.',
      plan: {
        steps: [
          { do: 'press', on: { name: 'Delete', in: 'Tokyo' } },
          press('Add Location'),
          { do: 'set', on: { role: 'textfield' }, value: 'Nairobi' },
          { do: 'press', on: { text: 'Kenya' } },
          press('Add'),
        ],
      },
      check: (clocks) => clocks.holds({ cities: ['London', 'Nairobi'] }),
    },
    {
      id: 'delete-alarm',
      say: 'quit the gym, so bin that alarm',
      plan: { steps: [press('Alarms'), { do: 'press', on: { name: 'Delete', in: 'Gym' } }] },
      check: (clocks) => clocks.holds({ alarms: [WORK] }),
    },
    {
      id: 'other-city',
      say: 'Apart from London, which city do I have a clock for?',
      plan: { steps: [{ do: 'read', on: { text: 'Tokyo' }, as: 'city' }], answer: { from: 'city' } },
      answer: 'Tokyo',
    },
  ],
});
