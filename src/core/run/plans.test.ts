/** Given plans, through the real executor and verifier, on pretended programs that do only what each test says. */

import { describe, expect, test } from 'vitest';
import type { Plan, Reference, Step } from '../plan/schema.ts';
import { page, play, playOut, type Reactions, removingRow, showing, table } from './play.fixture.ts';
import { NOTICE, ORDER_ROWS, orders, PREFERENCES, SIGN_UP } from './screens.fixture.ts';

const press = (on: Reference, more = {}): Step => ({ do: 'press', on, ...more });
const set = (on: Reference, value): Step => ({ do: 'set', on, value });
const run = async (steps: Step[] | Plan, screen, reactions: Reactions = {}, options = {}) =>
  (await play(Array.isArray(steps) ? { steps } : steps, screen, reactions, options)).join('; ');
const ARCHIVING = { 'press Archive': removingRow };
const people = (...names: string[]) =>
  page([
    table(
      ['Name'],
      names.map((name) => [name]),
      ['button:Archive'],
    ),
  ]);

describe('a name', () => {
  test.each([
    ['save AS', 'Save As…', true],
    ['Open', '_Open...', true],
    ['Filters', 'Filter:', true],
    ['Sign in', 'Log in', true],
    ['Save', 'Save changes', true],
    ['Save button', 'Save', true],
    ['Save', "Don't save", false],
    ['Save', 'Save as…', false],
    ['Delete', 'Delete all', false],
    ['Subscribe', 'Unsubscribe', false],
    ['Zoom in', 'Zoom out', false],
    ['Out of stock', 'In stock only', false],
    ['Page 2', 'Page 3', false],
    ['M+', 'M-', false],
  ])('%s fits the button %s: %s', async (name, label, fits) => {
    const log = await run([press(name)], page([`button:${label}`]), { [`press ${label}`]: showing('text:Fine') });
    expect(log).toBe(fits ? `press ${label}; done` : 'not-found');
  });

  test('that is exact wins over one that is near, and over a heading', async () => {
    const screen = page(['heading:Save', 'button:Save draft', 'button:Save']);
    expect((await playOut({ steps: [press('Save')] }, screen)).history[0].choice.move.item).toMatchObject({
      role: 'button',
      label: 'Save',
    });
  });

  test.each([
    ['Ann Lee', 'Mary Ann Lee'],
    ['Ann Lee', 'Ann Lee Jones'],
    ['Anna Berg', 'Anna Berg-Olsen'],
    ['report.txt', 'report.txt.bak'],
    ['report.txt', 'old report.txt'],
  ])('of a row, %s, is a question where there is only %s', async (name, other) => {
    const steps = [press({ name: 'Archive', in: name })];
    expect(await run(steps, people(other, 'Tom Fox'), ARCHIVING)).toBe('unsure');
    expect(await run(steps, people(other, name), ARCHIVING)).toBe(`press Archive @ ${name}; done`);
  });

  test('that fits several rows is a question', async () => {
    expect(await run([press('Archive')], orders(), ARCHIVING)).toBe('unsure');
    expect(await run([press({ name: 'Archive', in: 'Tom' })], orders(), ARCHIVING)).toBe('unsure');
  });

  test("never means the browser's own Close", async () => {
    expect(await run([press('Close')], page(['button:Close [chrome]']))).toBe('not-found');
  });
});

test.each<[object, string]>([
  [{ in: 'Ines Duarte' }, '#1043'],
  [{ in: ['Tom', 'Refunded'] }, '#1044'],
  [{ pick: 'last' }, '#1044'],
  [{ pick: 2 }, '#1042'],
  [{ pick: { least: 'Total' } }, '#1042'],
  [{ pick: { greatest: 'Date' } }, '#1044'],
  [{ pick: { greatest: 'Total' }, except: [{ in: 'Ines' }] }, '#1041'],
  [
    {
      where: [
        { column: 'Status', equals: 'pending' },
        { column: 'Total', above: '100' },
      ],
    },
    '#1043',
  ],
  [{ where: [{ column: 'Date', below: '2031-02-01' }] }, '#1043'],
])('%j is the row %s', async (keys, row) => {
  expect(await run([press({ name: 'Archive', ...keys })], orders(), ARCHIVING)).toBe(`press Archive @ ${row}; done`);
});

test('each kind of control is set, and what is already so is left alone', async () => {
  const steps = [
    set('Dark mode', 'on'),
    set('Email notifications', 'on'),
    set('Volume', '80'),
    set('Language', 'deutsch'),
    set('Text size', 'Large'),
    set('Display name', 'R'),
  ];
  expect(await run(steps, PREFERENCES)).toBe(
    'set Dark mode = on; set Volume = 80; select Language = Deutsch; press Large; type Display name = R; done',
  );
  expect(await run([set('Date of birth', '3 May 1990')], SIGN_UP)).toBe('set Date of birth = 1990-05-03; done');
  const counter = (n: number) => page(['text:Servings', 'button:Fewer', `text:${n}`, 'button:More']);
  const more = (screen) => counter(Number(screen.items[3].label) + 1);
  expect(await run([set('Servings', '6')], counter(4), { 'press More': more })).toBe('press More; press More; done');
});

describe('what is hidden', () => {
  const tabs = (open: string, ...items: string[]) =>
    page([
      ...['General', 'Privacy', 'Mail'].map((name) => `tab:${name}${name === open ? ' [selected]' : ''}`),
      ...items,
    ]);

  test('is looked for tab by tab, and first in the tab that is named', async () => {
    const reactions = { 'press Privacy': tabs('Privacy'), 'press Mail': tabs('Mail', 'switch:Digest [group=Mail]') };
    expect(await run([set('Digest', 'on')], tabs('General'), reactions)).toBe(
      'press Privacy; press Mail; set Digest = on; done',
    );
    expect(await run([set({ name: 'Digest', in: 'Mail' }, 'on')], tabs('General'), reactions)).toBe(
      'press Mail; set Digest = on; done',
    );
  });

  test('is reached in a menu that is built when it opens, and the menu is closed again when it is not there', async () => {
    const app = (...items: string[]) => page(['menu:File [chrome, collapsed]', ...items], { app: 'App' });
    const reactions = {
      'press File': app('menuitem:Export… [chrome]'),
      'press Export…': showing('text:Exported'),
      key: app(),
    };
    expect(await run([{ do: 'command', value: 'File > Export' }], app(), reactions)).toBe(
      'press File; press Export…; done',
    );
    expect(await run([{ do: 'command', value: 'Print' }], app(), reactions)).toBe(
      'press File; key = Escape; not-found',
    );
  });

  test('under a consent banner is reached by the choice that grants least, and never by accepting', async () => {
    const under = (...buttons: string[]) =>
      page(['switch:Tips [covered]', ...['text:We use cookies', ...buttons].map((item) => `${item} [dialog=Cookies]`)]);
    const reactions = { 'press Deny': page(['switch:Tips']) };
    const { log, history } = await playOut(
      { steps: [set('Tips', 'on')] },
      under('button:Accept', 'button:Close', 'button:Deny'),
      reactions,
    );
    expect([log, history[0].decision.reason]).toEqual([
      ['press Deny', 'set Tips = on', 'done'],
      expect.stringContaining('grants least'),
    ]);
    expect(await run([set('Tips', 'on')], under('button:Accept'))).toBe('key = Escape; unexpected-dialog');
  });
});

describe('`each`', () => {
  const pending = { where: [{ column: 'Status', equals: 'Pending' }] };
  const each: Step = { do: 'each', on: pending, as: 'row', steps: [press({ name: 'Archive', in: { from: 'row' } })] };

  test('takes every row that fits, across pages, under one confirmation for each page', async () => {
    const first = showing('link:Next')(orders());
    const next = orders([
      ['#2001', 'Al Roy', '2031-01-01', '$5.00', 'Pending'],
      ['#2002', 'Bo Eck', '2031-01-01', '$6.00', 'Shipped'],
    ]);
    const { log, history } = await playOut({ steps: [each] }, first, { ...ARCHIVING, 'press Next': next });
    expect(log.join('; ')).toBe(
      'press Archive @ #1042; press Archive @ #1043; press Next; press Archive @ #2001; done',
    );
    expect(history[0].choice.move.batch).toHaveLength(2);
  });

  test('passes over what the plan never touches, and stops at a row that does not answer', async () => {
    expect(await run({ steps: [each], never: ['Ines Duarte'] }, orders(), ARCHIVING)).toBe(
      'press Archive @ #1042; done',
    );
    expect(await run([each], orders())).toBe('press Archive @ #1042; no-effect');
  });

  test('has nothing to do when no row fits, but a column that is not there is a miss', async () => {
    expect(await run([each], orders([ORDER_ROWS[0], ORDER_ROWS[3]]))).toBe('done');
    expect(await run([{ ...each, on: { where: [{ column: 'Colour', equals: 'Red' }] } }], orders())).toBe('not-found');
  });
});

test.each<[Plan, string]>([
  [
    {
      steps: [
        { do: 'read', on: { column: 'Age', in: 'Ben' }, as: 'age' },
        set('Answer', { calc: [{ from: 'age' }, '* 2 - 4'] }),
      ],
    },
    'type Answer = 100; done',
  ],
  [
    { steps: [{ do: 'read', on: 'Total due', as: 'due' }], answer: { join: ['It is ', { from: 'due' }] } },
    'answer It is $48.20',
  ],
  [
    { steps: [{ do: 'read', on: { text: 'room' }, as: 'line' }], answer: { from: 'line' } },
    'answer The meeting moved to room 14B. Bring the signed form.',
  ],
  [{ answer: { count: { where: [{ column: 'Team', equals: 'Red' }] } } }, 'answer 2'],
  [{ answer: { sum: { column: 'Age' } } }, 'answer 107'],
  [
    { steps: [{ do: 'ask', value: 'Which?', as: 'reply' }, set('Answer', { from: 'reply' })] },
    'type Answer = this one; done',
  ],
  [{ steps: [set('Answer', { write: 'a greeting' })] }, 'type Answer = this one; done'],
  [
    {
      steps: [
        { ...set('Answer', 'a'), if: [{ on: 'Total due', above: '50' }] },
        { ...set('Answer', 'b'), if: [{ on: 'Total due', below: '50' }] },
      ],
    },
    'type Answer = b; done',
  ],
])('values are read, worked out and asked for: %#', async (plan, log) => {
  expect(await run(plan, NOTICE, {}, { replies: ['this one'] })).toBe(log);
});

test('an answer from a list that was not read whole says so, and is not done', async () => {
  const { last } = await playOut({ answer: { count: { in: 'Pending' } } }, { ...orders(), omitted: 5000 });
  expect(last.options[0].choice).toEqual({
    kind: 'unverified',
    answer: expect.stringMatching(/^2 \(but only the first 4 rows/),
  });
});

describe('`done`', () => {
  const form = page(['button:Send', 'button:Close day', 'button:Print [disabled]']);
  const question = ['text:Really send it? [dialog=Send]', 'button:Yes [dialog=Send]', 'button:No [dialog=Send]'];
  const sent = { 'press Send': showing('text:Sent') };

  test.each<[string, Plan, Reactions, string]>([
    ['every check held', { steps: [press('Send')], expect: [{ on: 'Sent', is: 'present' }] }, sent, 'press Send; done'],
    ['the press did nothing', { steps: [press('Send')] }, {}, 'press Send; unverified'],
    [
      'a press before the last did nothing',
      { steps: [press('Close day'), press('Send')] },
      sent,
      'press Close day; no-effect',
    ],
    [
      'the program objected',
      { steps: [press('Send')] },
      { 'press Send': showing("alert:Couldn't reach the server") },
      'press Send; check-failed',
    ],
    [
      'the result is not there',
      { steps: [press('Send')], expect: [{ on: 'Delivered', is: 'present' }] },
      sent,
      'press Send; check-failed',
    ],
    [
      'a question is left open',
      { steps: [press('Send')] },
      { 'press Send': showing(...question) },
      'press Send; unexpected-dialog',
    ],
    [
      'a question comes between two steps',
      { steps: [press('Send'), press('Close day')] },
      { 'press Send': showing(...question) },
      'press Send; unexpected-dialog',
    ],
    [
      'the question was what it wanted',
      { steps: [press('Send')], expect: [{ on: { role: 'dialog' }, is: 'present' }] },
      { 'press Send': showing(...question) },
      'press Send; done',
    ],
    ['the button is disabled', { steps: [press('Print')] }, {}, 'disabled'],
    ['words were left unread', { steps: [press('Send')], unread: ['by courier'] }, sent, 'press Send; unverified'],
    ['unread words could limit it', { steps: [press('Send')], unread: ['unless it is late'] }, sent, 'none'],
    ['it would touch what it must not', { steps: [press('Send')], never: ['Send'] }, sent, 'forbidden'],
    [
      'what it waits for never comes',
      { steps: [{ do: 'wait', seconds: 9, expect: [{ on: 'Ready', is: 'present' }] }, press('Send')] },
      sent,
      'check-failed',
    ],
    [
      'what it waits for comes',
      { steps: [{ do: 'wait', expect: [{ on: 'Ready', is: 'present' }] }, press('Send')] },
      { ...sent, wait: showing('text:Ready') },
      'press Send; done',
    ],
  ])('when %s', async (_, plan, reactions, log) => expect(await run(plan, form, reactions)).toBe(log));

  test('is not said of a field that does not keep its value', async () => {
    expect(await run([set('Answer', 'x')], NOTICE, { 'type Answer': NOTICE })).toBe('type Answer = x; check-failed');
  });
});

test.each([
  ['Submit', 'press Send; press Submit; done'],
  ['Retry', 'press Send; check-failed'],
])('`cannot` in a dialog with Cancel and %s', async (wayOn, log) => {
  const dialog = ['text:You cannot edit it.', 'button:Cancel', `button:${wayOn}`].map(
    (item) => `${item} [dialog=Week]`,
  );
  const reactions = { 'press Send': showing(...dialog), 'press Submit': page(['text:Sent']) };
  expect(await run([press('Send'), press(wayOn)], page(['button:Send']), reactions)).toBe(log);
});

test('a command that a line shows only under the pointer is reached by hovering, not by following its link', async () => {
  const beside = (screen, { item }) => {
    const { items } = showing('button:Duplicate')(screen);
    const button = { ...items.pop(), bounds: { ...item.bounds, x: 300 } };
    return { ...screen, items: items.toSpliced(items.indexOf(item) + 1, 0, button) };
  };
  const steps = [press({ name: 'Duplicate', in: 'Minutes' })];
  const log = await run(steps, page(['link:Shopping', 'link:Minutes']), {
    'hover Minutes': beside,
    'press Duplicate': showing('text:Copied'),
  });
  expect(log).toBe('hover Minutes; press Duplicate; done');
});

test.each([
  ['Ready', 'press Apply; done'],
  ['Applied', 'press Apply; check-failed'],
])('a press that shows nothing is judged by its own `expect` of %s', async (text, log) => {
  const steps = [press('Apply', { expect: [{ on: { text }, is: 'present' }] })];
  expect(await run(steps, page(['text:Ready', 'button:Apply']))).toBe(log);
});

test.each([
  ['at the end', [], 'press Export; press Save; done'],
  ['before the next step', [press('Print')], 'press Export; press Save; press Print; done'],
])('a dialog that is slow to close is waited for %s', async (_when, rest, log) => {
  const buttons = ['button:Export', 'button:Print'];
  const reactions = {
    'press Export': showing('button:Save [dialog=Export]', 'button:Cancel [dialog=Export]'),
    'press Save': showing('text:Checking [dialog=Export]'),
    wait: page(buttons),
    'press Print': showing('text:Printed'),
  };
  expect(await run({ steps: [press('Export'), press('Save'), ...rest] }, page(buttons), reactions)).toBe(log);
});
