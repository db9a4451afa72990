import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { type Alarm, GYM, openClocks, WORK } from '../rigs/gnome-clocks.ts';
import { byHand, click, doubleClick, front, keys, typed } from '../rigs/real-input.ts';

const NEW: Alarm = { name: '', time: '', on: true, days: [], snooze: 10, ring: 5 };

const press = (name: string): Step => ({ do: 'press', on: name });
/** The hours and minutes have no labels, so they go by their order. */
const dial = (pick: number, value: string): Step => ({ do: 'set', on: { role: 'spinbutton', pick }, value });
/** Days are shown as their initials, from Sunday. */
const day = (name: string, pick: 'first' | 'last' = 'first'): Step => ({ do: 'set', on: { name, pick }, value: 'on' });
const active = (alarm: string, value: string): Step => ({ do: 'set', on: { role: 'switch', in: alarm }, value });

const toAlarms = click(400, 57);
const newAlarm = [toAlarms, click(48, 57), front(/^New Alarm$/)];
const editWork = [toAlarms, click(400, 150), front(/^Edit Alarm$/)];
const accept = [click(661, 112), front(/^Clocks$/)];
const clickDay = (fromSunday: number) => click(272 + 40 * fromSunday, 354);

export default defineProgram({
  packages: ['gnome-clocks'],
  open: openClocks,
  untouched: (clocks) => clocks.holds(),
  jobs: [
    {
      id: 'new-alarm',
      say: 'wake me at 6:15',
      plan: { steps: [press('Alarms'), press('New Alarm'), dial(1, '6'), dial(2, '15'), press('Add')] },
      check: (clocks) => clocks.holds({ alarms: [WORK, GYM, { ...NEW, time: '06:15' }] }),
      unaided: byHand(...newAlarm, typed('6\t15\t'), ...accept),
    },
    {
      id: 'switch-off',
      say: "I'm off all next week and really don't want the work alarm going, but don't delete it",
      plan: { steps: [press('Alarms'), active('Work', 'off')] },
      check: (clocks) => clocks.holds({ alarms: [{ ...WORK, on: false }, GYM] }),
      unaided: byHand(toAlarms, click(656, 149)),
    },
    {
      id: 'daily-alarm',
      say: 'Please make alarm for every day 9 in the evening, with name Pills',
      plan: {
        steps: [
          press('Alarms'),
          press('New Alarm'),
          dial(1, '21'),
          dial(2, '0'),
          ...[day('S'), day('M'), day('T'), day('W'), day('T', 'last'), day('F'), day('S', 'last')],
          { do: 'set', on: 'Name', value: 'Pills' },
          press('Add'),
        ],
      },
      check: (clocks) =>
        clocks.holds({ alarms: [WORK, GYM, { ...NEW, name: 'Pills', time: '21:00', days: [1, 2, 3, 4, 5, 6, 7] }] }),
      unaided: byHand(
        ...newAlarm,
        typed('21\t0\t'),
        ...[0, 1, 2, 3, 4, 5, 6].map(clickDay),
        click(420, 414),
        typed('Pills'),
        ...accept,
      ),
    },
    {
      id: 'later',
      say: 'push my work alarm back, half an hour later',
      plan: { steps: [press('Alarms'), press('Work'), dial(2, '30'), press('Done')] },
      check: (clocks) => clocks.holds({ alarms: [{ ...WORK, time: '07:30' }, GYM] }),
      unaided: byHand(...editWork, typed('\t30\t'), ...accept),
    },
    {
      id: 'add-day',
      say: 'gym is thursdays too now, and switch it back on',
      plan: { steps: [press('Alarms'), press('Gym'), day('T', 'last'), press('Done'), active('Gym', 'on')] },
      check: (clocks) => clocks.holds({ alarms: [WORK, { ...GYM, on: true, days: [2, 4] }] }),
      unaided: byHand(toAlarms, click(400, 250), front(/^Edit Alarm$/), clickDay(4), ...accept, click(656, 249)),
    },
    {
      id: 'add-city',
      say: 'My sister has moved to Toronto. Could you add her time to my clocks?',
      plan: {
        steps: [
          press('Add Location'),
          { do: 'set', on: { role: 'textfield' }, value: 'Toronto' },
          { do: 'press', on: { text: 'Canada' } },
          press('Add'),
        ],
      },
      check: (clocks) => clocks.holds({ cities: ['London', 'Tokyo', 'Toronto'] }),
      unaided: byHand(
        click(48, 57),
        front(/^Add a New World Clock$/),
        typed('Toronto'),
        keys('shift'),
        click(480, 252),
        click(612, 133),
        front(/^Clocks$/),
      ),
    },
    {
      id: 'remove-city',
      say: 'dont need tokyo anymore',
      plan: { steps: [{ do: 'press', on: { name: 'Delete', in: 'Tokyo' } }] },
      check: (clocks) => clocks.holds({ cities: ['London'] }),
      unaided: byHand(click(711, 206)),
    },
    {
      id: 'timer',
      say: '12 min timer, name it Pasta',
      plan: {
        // The first timer starts at once, and takes a title only while it is reset.
        steps: [
          press('Timer'),
          dial(2, '12'),
          // The button under the dials is an icon, with no label or tooltip.
          { do: 'press', on: { role: 'button', pick: 'last' } },
          press('Pause'),
          press('Reset'),
          { do: 'set', on: 'Title', value: 'Pasta' },
          press('Start'),
        ],
      },
      check: (clocks) => clocks.holds({ timers: ['Pasta 720'] }),
      unaided: byHand(
        click(655, 57),
        doubleClick(454, 445),
        typed('12\t'),
        click(454, 572),
        click(454, 223),
        click(380, 223),
        click(454, 200),
        typed('Pasta'),
      ),
    },
    {
      id: 'snooze',
      say: 'only let me snoze 5 mins on the work one',
      plan: {
        steps: [
          press('Alarms'),
          press('Work'),
          { do: 'set', on: 'Snooze Duration', value: '5 minutes' },
          press('Done'),
        ],
      },
      check: (clocks) => clocks.holds({ alarms: [{ ...WORK, snooze: 5 }, GYM] }),
      unaided: byHand(...editWork, click(600, 523), click(600, 610), ...accept),
    },
    {
      id: 'gym-time',
      say: "what time's my gym alarm set for?",
      plan: {
        steps: [press('Alarms'), { do: 'read', on: { text: '18', in: 'Gym' }, as: 'time' }],
        answer: { from: 'time' },
      },
      // The hour alone, since Clocks writes a time with a ratio sign where a colon would be.
      answer: '18',
    },
    {
      id: 'own-song',
      say: 'make the work alarm play my own song instead of the beeping',
      plan: { steps: [press('Alarms'), press('Work'), press('Sound'), press('Done')] },
      impossible: true,
    },
  ],
});
