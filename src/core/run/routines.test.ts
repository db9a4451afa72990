/** Routines, from the run that teaches one to the runs that follow it. */

import { describe, expect, test } from 'vitest';
import type { Plan } from '../plan/schema.ts';
import { learnRoutine } from '../planners/routine/learn.ts';
import { matchGoal } from '../planners/routine/match.ts';
import { routineFrom } from './lesson.ts';
import { page, playOut, removingRow, showing, situationOn, table } from './play.fixture.ts';

const people = (...names: string[]) =>
  page([
    table(
      ['Name'],
      names.map((name) => [name]),
      ['button:Archive'],
    ),
  ]);
const ARCHIVING = { 'press Archive': removingRow };

async function follow(goal: string, screen, reactions) {
  const start = people('Bo Berg', 'Tom Fox');
  const { last } = await playOut('archive Bo Berg', start, ARCHIVING);
  const routine = learnRoutine('archive Bo Berg', { steps: last.course.passed }, start);
  const { log, plans } = await playOut(goal, screen, reactions, { routines: [routine] });
  return [plans[0].by, ...log].join('; ');
}

test('a routine takes a new name', async () => {
  const log = await follow('archive Ann Lee', people('Mary Ann Lee', 'Ann Lee'), ARCHIVING);
  expect(log).toBe('routine; press Archive @ Ann Lee; done');
});

test('a routine asks before it takes a longer name for the one given', async () => {
  expect(await follow('archive Ann Lee', people('Mary Ann Lee', 'Tom Fox'), ARCHIVING)).toBe('routine; unsure');
});

test.each([
  ['objects', { 'press Archive': showing('alert:Could not archive: permission denied') }, 'check-failed'],
  ['does nothing', {}, 'unverified'],
])('a routine is not done when the program %s', async (_how, reactions, end) => {
  const log = await follow('archive Tom Fox', people('Tom Fox'), reactions);
  expect(log).toBe(`routine; press Archive @ Tom Fox; ${end}`);
});

test('a row that was picked by something the goal does not say makes the run one not to learn', async () => {
  const rows = [
    ['Lamp', '$30'],
    ['Pen', '$4'],
  ];
  const screen = page([table(['Item', 'Price'], rows, ['button:Archive'])]);
  const { log, last } = await playOut('archive the item under $10', screen, ARCHIVING);
  expect([log[0], last.course.computed]).toEqual(['press Archive @ Pen', true]);
});

test.each([
  ['notes.txt', [{ on: { role: 'window' }, contains: { from: '1' } }]],
  ['notes', []],
])('a check for %s never outlives the value that it was learned with', (contains, checks) => {
  const plan: Plan = {
    steps: [{ do: 'set', on: 'Name', value: 'notes.txt' }],
    expect: [{ on: { role: 'window' }, contains }],
  };
  expect(learnRoutine('save this as notes.txt', plan, page([])).plan.expect).toEqual(checks);
});

describe("a model's plan", () => {
  async function taught(goal: string, plan: Plan, screen, reactions = {}) {
    const { last, history } = await playOut(plan, screen, reactions, { goal });
    return routineFrom({ ...last.course, byModel: 1 }, situationOn(screen, goal, history));
  }
  async function again(routine, goal: string, screen, reactions = {}) {
    const { log, plans } = await playOut(goal, screen, reactions, { routines: [routine] });
    return plans[0]?.by === 'routine' ? log.join('; ') : 'planned anew';
  }

  test.each([
    ['I want the night bus', 'press Night bus, £4; done'],
    ['I want the ferry', 'planned anew'],
    ['I want the bus', 'planned anew'],
  ])('that chose one of several controls serves: %s', async (goal, log) => {
    const fares = page(['radio:Day tram, £2', 'radio:Night bus, £4', 'radio:School bus, £1']);
    const routine = await taught('I want the day tram', { steps: [{ do: 'press', on: 'Day tram, £2' }] }, fares);
    expect(await again(routine, goal, fares)).toBe(log);
  });

  test('has no slot that its steps do not use', async () => {
    const plan: Plan = { steps: [{ do: 'press', on: 'Mute' }], expect: [{ on: { text: 'kitchen' }, is: 'present' }] };
    const routine = await taught('silence the kitchen', plan, page(['button:Mute']), {
      'press Mute': showing('text:kitchen'),
    });
    expect(routine.slots).toEqual([]);
  });

  test.each(['show me drafts', 'show me logs', 'show me phone calls'])(
    'takes no deed or opposite for: %s',
    async (goal) => {
      const bar = page([
        'button:Invoices',
        'button:Permanently delete drafts',
        'button:Purge logs',
        'button:No phone calls',
      ]);
      const routine = await taught('show me Invoices', { steps: [{ do: 'press', on: 'Invoices' }] }, bar, {
        'press Invoices': showing('text:Shown'),
      });
      expect(matchGoal(routine, goal)).toBeNull();
    },
  );

  test('that chose a row for a reason of its own, or worked out a digit, teaches nothing', async () => {
    const archive: Plan = { steps: [{ do: 'press', on: { name: 'Archive', in: 'Invoice 17' } }] };
    expect(await taught('archive the overdue invoice', archive, people('Invoice 17', 'Lunch'), ARCHIVING)).toBeNull();
    const seats: Plan = { steps: [{ do: 'set', on: 'Seats', value: '3' }] };
    expect(await taught('book for me and 2 friends', seats, page(['textfield:Seats=']))).toBeNull();
  });

  test('that inferred one value from another serves only its own goal', async () => {
    const plan: Plan = {
      steps: [
        { do: 'set', on: 'City', value: 'Paris' },
        { do: 'set', on: 'Country', value: 'France' },
      ],
    };
    const routine = await taught('ship it to Paris', plan, page(['textfield:City=', 'textfield:Country=']));
    expect([matchGoal(routine, 'ship it to Paris'), matchGoal(routine, 'ship it to Rome')]).toEqual([[], null]);
  });

  test('takes no other action for a value', async () => {
    const [form, saved] = [page(['button:Save', 'button:Delete']), { 'press Save': showing('alert:Saved') }];
    const routine = await taught('this one needs a save', { steps: [{ do: 'press', on: 'Save' }] }, form, saved);
    expect(routine.slots).toEqual([]);
  });

  test('that copied a value reads it another time, and drops the check that held it', async () => {
    const note = (code: string) => page([`textarea:Note=Hello\nDoor code: ${code}`, 'textfield:Entry=']);
    const plan: Plan = {
      steps: [{ do: 'set', on: 'Entry', value: 'K77' }],
      expect: [{ on: { role: 'textarea' }, contains: 'hello' }],
    };
    const routine = await taught('enter the door code', plan, note('K77'));
    expect(routine.plan.expect).toEqual([]);
    expect(await again(routine, 'enter the door code', note('B12'))).toBe('type Entry = B12; done');
  });

  test('that made up a text teaches nothing', async () => {
    const plan: Plan = { steps: [{ do: 'set', on: 'Reply', value: 'No thank you' }] };
    expect(await taught('decline politely', plan, page(['textfield:Reply=']))).toBeNull();
  });

  test("names a row by the goal's words", async () => {
    const plan: Plan = { steps: [{ do: 'press', on: { name: 'Archive', in: 'Lunch with Bo' } }] };
    const rows = people('Lunch with Bo', 'Rent is due');
    const routine = await taught('archive the lunch one', plan, rows, ARCHIVING);
    expect(await again(routine, 'archive the rent one', rows, ARCHIVING)).toBe('press Archive @ Rent is due; done');
  });

  test('keeps a date as it was said', async () => {
    const form = page(['date:Start=']);
    const routine = await taught(
      'begin on 4 May 2031',
      { steps: [{ do: 'set', on: 'Start', value: '2031-05-04' }] },
      form,
    );
    expect(await again(routine, 'begin on 9 June 2031', form)).toBe('set Start = 2031-06-09; done');
  });

  test('presses other numbers on a keypad', async () => {
    const keys = [...'0123456789.+', 'Equals'];
    const pad = page(keys.map((key) => `button:${key}`));
    const shows = Object.fromEntries(keys.map((key) => [`press ${key}`, showing(`text:was ${key}`)]));
    const routine = await taught(
      '12 plus 3',
      { steps: [...'12+3', 'Equals'].map((on) => ({ do: 'press', on })) },
      pad,
      shows,
    );
    expect(await again(routine, '4.5 plus 67', pad, shows)).toBe(
      `${[...'4.5+67', 'Equals'].map((key) => `press ${key}`).join('; ')}; done`,
    );
  });
});

test.each([
  ['ocr', ['select a.txt', 'press Open', 'done']],
  ['ax', ['select a.txt', 'no-effect']],
])('selecting an entry from %s that shows nothing gives %j', async (source, log) => {
  const plan: Plan = {
    steps: [
      { do: 'select', on: 'a.txt' },
      { do: 'press', on: 'Open' },
    ],
  };
  const screen = page([
    page(['listitem:a.txt'], { app: 'Files' }).items.map((item) => ({ ...item, source })),
    'button:Open',
  ]);
  expect((await playOut(plan, screen, { 'press Open': showing('text:Opened') })).log).toEqual(log);
});
