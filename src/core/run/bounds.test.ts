/** What a plan may not reach: other rows, like names, what it forbids, and pages that it has not seen. */

import { describe, expect, test } from 'vitest';
import type { Plan, Step } from '../plan/schema.ts';
import { page, play, playOut, type Reactions, removingRow, showing, table } from './play.fixture.ts';

const run = async (plan: Plan, screen, reactions: Reactions = {}, options = {}) =>
  (await play(plan, screen, { 'press Delete': removingRow, ...reactions }, options)).join('; ');
const DELETE: Step = { do: 'press', on: 'Delete' };
const list = (...rows: string[][]) => table(['Name', 'Status', 'Total'], rows, ['button:Delete']);
const ORDERS = list(['Ann', 'Paid', '$1'], ['Bob', 'Paid', '$2'], ['Cy', 'Refunded', '$3']);
const REFUNDED = { where: [{ column: 'Status', equals: 'Refunded' }] };

describe('inside `each`', () => {
  test("another row's button is never taken for this one's", async () => {
    const screen = page([ORDERS.filter(({ role, row }) => role !== 'button' || row.index === 0)]);
    expect(await run({ steps: [{ do: 'each', on: REFUNDED, steps: [DELETE] }] }, screen)).toBe(
      'hover Cy @ Cy; not-found',
    );
  });

  test('nor once this row is gone', async () => {
    const screen = page([list(['Ann', 'Paid', '$1'], ['Cy', 'Refunded', '$3'])]);
    const steps: Step[] = [{ do: 'each', on: REFUNDED, steps: [DELETE, DELETE] }];
    expect(await run({ steps }, screen)).toBe('press Delete @ Cy; not-found');
  });

  test('`if` is about this row', async () => {
    const steps: Step[] = [{ ...DELETE, if: [{ on: { text: 'Refunded' }, is: 'present' }] }];
    const log = await run({ steps: [{ do: 'each', on: { role: 'row' }, steps }] }, page([ORDERS]));
    expect(log).toBe('press Delete @ Cy; done');
  });
});

test.each([
  ['Invoice 12', 'Invoice 12 (copy)'],
  ['Project Alpha', 'Project Alpha backup'],
  ['Budget', 'Budget 2024'],
  ['ann lee', 'mary ann lee'],
  ['notes.txt', 'my very old notes.txt'],
  ['王伟', '王伟明'],
])('%s is not taken for %s', async (name, other) => {
  const screen = page([list([other, 'Paid', '$1'], ['Tom', 'Paid', '$2'])]);
  expect(await run({ steps: [{ do: 'press', on: { name: 'Delete', in: name } }] }, screen)).toBe('unsure');
});

test('a link to a person is not taken for one a letter away', async () => {
  expect(await run({ steps: [{ do: 'press', on: 'Daniel Roberts' }] }, page(['link:Daniela Robert']))).toBe('unsure');
});

describe('`never`', () => {
  const form = page([
    'textfield:City [form=f, group=Billing]',
    'button:Pay now [form=f, default]',
    'button:Reset to defaults',
  ]);
  test.each<[Plan['never'], Step]>([
    [['Pay now'], { do: 'type', on: 'City', value: 'Oslo\n' }],
    [[{ in: 'Billing' }], { do: 'set', on: 'City', value: 'Oslo' }],
    [['Reset'], { do: 'press', on: 'Reset' }],
  ])('%j stops %j', async (never, step) => expect(await run({ steps: [step], never }, form)).toBe('forbidden'));

  test('covers a dialog', async () => {
    const screen = page(['button:Yes [dialog=Sure]']);
    expect(await run({ steps: [{ do: 'press', on: 'Yes' }], never: [{ role: 'dialog' }] }, screen)).toBe('forbidden');
  });

  test('stops a run in which another control has selected what it covers', async () => {
    const screen = page([
      'checkbox:Select all',
      table(['Name'], [['Ann'], ['Bob']], ['checkbox:Pick']),
      'button:Remove',
    ]);
    const ticking = ({ items, ...rest }) => ({
      ...rest,
      items: items.map((item) => (item.role === 'checkbox' ? { ...item, states: ['checked'] } : item)),
    });
    const steps: Step[] = [
      { do: 'set', on: 'Select all', value: 'on' },
      { do: 'press', on: 'Remove' },
    ];
    expect(await run({ steps, never: [{ in: 'Ann' }] }, screen, { 'set Select all': ticking })).toBe(
      'set Select all = on; forbidden',
    );
  });
});

describe('a list of several pages', () => {
  function paged(start: number) {
    const pages = [
      [
        ['Ann', 'Open', '$5'],
        ['Bob', 'Open', '$90'],
      ],
      [
        ['Cy', 'Open', '$7'],
        ['Di', 'Shut', '$2'],
      ],
    ];
    let at = start;
    const show = () => page([list(...pages[at]), at === 0 ? 'link:Next' : 'link:Previous']);
    const turning = (to: number) => () => {
      at = to;
      return show();
    };
    const deleting = (_screen, { item }) => {
      pages[at].splice(item.row.index, 1);
      return show();
    };
    return [show(), { 'press Next': turning(1), 'press Previous': turning(0), 'press Delete': deleting }] as const;
  }
  const OPEN = { where: [{ column: 'Status', equals: 'Open' }] };

  test.each<[number, Plan, string]>([
    [
      1,
      { steps: [{ do: 'each', on: OPEN, steps: [DELETE] }] },
      'press Previous; press Delete @ Ann; press Delete @ Bob; press Next; press Delete @ Cy; done',
    ],
    [1, { answer: { count: OPEN } }, 'press Previous; press Next; answer 3'],
    [1, { steps: [{ do: 'press', on: { name: 'Delete', in: 'Ann' } }] }, 'press Previous; press Delete @ Ann; done'],
    [
      0,
      { steps: [{ do: 'press', on: { name: 'Delete', pick: { greatest: 'Total' } } }] },
      'press Next; press Previous; press Delete @ Bob; done',
    ],
    [
      0,
      { steps: [{ do: 'press', on: { name: 'Delete', pick: { least: 'Total' } } }] },
      'press Next; press Delete @ Di; done',
    ],
    [0, { expect: [{ on: { in: 'Cy' }, is: 'absent' }] }, 'press Next; check-failed'],
    [
      0,
      { steps: [{ do: 'press', on: { name: 'Delete', in: 'Cy' }, if: [{ on: { in: 'Cy' }, is: 'present' }] }] },
      'press Next; press Delete @ Cy; done',
    ],
    [
      0,
      { steps: [{ do: 'read', on: { column: 'Name', pick: 'all' }, as: 'all' }], answer: { from: 'all' } },
      'unverified',
    ],
  ])('from page %i, %j', async (start, plan, log) => expect(await run(plan, ...paged(start))).toBe(log));
});

test('`if` is judged once, before the way to the target takes it out of sight', async () => {
  const second = page(['tab:Account', 'tab:Privacy [selected]', 'checkbox:Share data [checked]']);
  const step: Step = { do: 'set', on: 'Share data', value: 'off', if: [{ on: 'Trial account', is: 'present' }] };
  const first = page(['tab:Account [selected]', 'tab:Privacy', 'text:Trial account']);
  expect(await run({ steps: [step] }, first, { 'press Privacy': second })).toBe(
    'press Privacy; set Share data = off; done',
  );
});

test('a check that has a word of failure in it excuses no other complaint', async () => {
  const step: Step = { do: 'press', on: 'Retry', expect: [{ on: 'Failed uploads', is: 'present' }] };
  const reactions = { 'press Retry': showing('alert:Error: could not connect') };
  expect(await run({ steps: [step] }, page(['heading:Failed uploads', 'button:Retry']), reactions)).toBe(
    'press Retry; check-failed',
  );
});

test('a value that a later one clears is a miss', async () => {
  const steps: Step[] = [
    { do: 'set', on: 'City', value: 'Oslo' },
    { do: 'set', on: 'Country', value: 'Norway' },
  ];
  const cleared = page(['textfield:City', 'textfield:Country=Norway']);
  const { last } = await playOut({ steps }, page(['textfield:City', 'textfield:Country']), { 'type Country': cleared });
  expect(last.miss?.text).toContain("'City' went back to ''");
});

test.each<[Plan, string]>([
  [{ answer: { sum: { column: 'Status' } } }, 'check-failed'],
  [{ steps: [{ do: 'each', on: { role: 'row' }, steps: [DELETE] }], unread: ['excluding Ann'] }, 'none'],
  [{ steps: [{ do: 'each', on: { role: 'row' }, steps: [DELETE] }], unread: ['in case they are paid'] }, 'none'],
])('%j makes no move', async (plan, log) => expect(await run(plan, page([ORDERS]))).toBe(log));

test("a given plan's question is asked once, and the planner goes on from the reply", async () => {
  const options = { goal: 'delete it', replies: ['delete Bob'] };
  expect(await run({ question: 'Which one?' }, page([ORDERS]), {}, options)).not.toMatch(/ask$/);
});
