/** Whole runs through the real loop, planners, executor and verifier, on a pretended page that sees the real values. */
import { expect, test } from 'vitest';
import { difference } from '../act/effect/diff.ts';
import { refuseSecrets } from '../act/guard/secret-fields.ts';
import { Memory } from '../act/memory.ts';
import { describeMove, type Move, moveOf } from '../act/move.ts';
import { Fault } from '../errors.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import type { Plan } from '../plan/schema.ts';
import { learnRoutine } from '../planners/routine/learn.ts';
import { keepsSecret, maskRoutine } from '../planners/routine/secrecy.ts';
import { progressOf } from '../ports.ts';
import { createEmbeddedPlanner, createFollower } from '../run/planning.ts';
import { page } from '../run/play.fixture.ts';
import { turnsOf } from '../run/record.ts';
import { maskRecord, replay } from '../run/replay.ts';
import { maskRequest } from '../run/request.ts';
import { type FinishedRun, type RunParts, startRun } from '../run/start-run.ts';
import { Settings } from '../settings.ts';
import { MaskedScreen } from './boundary.ts';
import { CARD, cellsOf, KEYS, madeUp, newSecrets, stripeKey } from './keys.fixture.ts';

const clock = { now: () => 0, sleep: async () => {} };
const FORM = page(['textfield:API token', 'textfield:Notes', 'textfield:Database']);
const TOKEN = madeUp(80);

function pretend(start: Snapshot) {
  let screen = start;
  const made: Move[] = [];
  const perceiver = { attach: async () => start.target, observe: async () => screen, picture: async () => null };
  async function act(move: Move, before: Snapshot) {
    refuseSecrets(move, { snapshot: before, memory: new Memory(), goal: null, platform: 'linux' });
    made.push(move);
    screen = {
      ...screen,
      items: screen.items.map((one) => (one.id === move.item?.id ? { ...one, value: move.value } : one)),
    };
    const effect = { effect: 'changed' as const, changes: difference(before, screen).changes };
    return { effect, layer: 'ax' as const, after: screen, ms: { act: 0, settle: 0, perceive: 0 } };
  }
  return { perceiver, actor: { act }, made };
}

async function run(goal: string, start: Snapshot, { plan, routines = [] }: { plan?: Plan; routines?: unknown[] } = {}) {
  const secrets = newSecrets();
  const request = maskRequest({ goal, plan, mode: 'go' }, secrets);
  const known = routines.map((routine) => maskRoutine(routine as never, secrets));
  const embedded = createEmbeddedPlanner({ encoder: null });
  const decider = createFollower({ embedded, floor: 0.4, given: request.plan, routines: known });
  const { made, ...desk } = pretend(start);
  const [entries, events] = [[], []];
  let finished: FinishedRun;
  const parts = {
    ...{ ...desk, secrets, decider, clock, settings: Settings.parse({}), locale: 'en', timeZone: 'UTC' },
    aids: { routines: known },
    desktop: { platform: 'linux', call: async () => ({ windows: [] }), subscribe: () => () => {} },
    screenKey: JSON.stringify,
    record: async () => ({ folder: 'run', append: async (entry) => entries.push(entry), finish: async () => {} }),
    release: async (given) => {
      finished = given;
    },
  } as unknown as RunParts;
  const end = await (await startRun(parts, request, (event) => events.push(event))).ended;
  const record = { folder: 'run', header: finished.header, turns: turnsOf(entries) };
  const { differences } = await replay(record, { decider, clock }, () => {}, progressOf());
  const routine = () => learnRoutine(request.goal, { steps: finished.course.passed }, finished.history[0].before);
  const typed = made.map(({ item, value }) => `${item?.label} = ${value}`);
  return { end, typed, differences, routine, record, kept: JSON.stringify([record, events]) };
}

test.each([
  [`type ${KEYS.Stripe} into Notes`, `Notes = ${KEYS.Stripe}`, KEYS.Stripe],
  [`set the API token to ${TOKEN}`, `API token = ${TOKEN}`, TOKEN],
  [
    'set Database to postgres://ada:hunter2@db.internal/shop',
    'Database = postgres://ada:hunter2@db.internal/shop',
    'hunter2',
  ],
])("a goal's key is typed and read back, is kept nowhere, and the record replays: case %#", async (goal, move, key) => {
  const { end, typed, kept, differences, routine } = await run(goal, FORM);
  expect({ outcome: end.outcome, typed, differences }).toEqual({ outcome: 'done', typed: [move], differences: 0 });
  expect(kept + JSON.stringify(routine())).not.toContain(key.slice(0, 16));
});

test("a plan's key is masked in its checks and in the goal too, though only its step gives it away", async () => {
  const plan: Plan = {
    steps: [{ do: 'set', on: 'API token', value: TOKEN }],
    expect: [{ on: 'API token', equals: TOKEN }],
  };
  const { end, typed, kept, differences } = await run(`use ${TOKEN}`, FORM, { plan });
  expect([end.outcome, typed, differences]).toEqual(['done', [`API token = ${TOKEN}`], 0]);
  expect(kept).not.toContain(TOKEN.slice(0, 8));
});

test('one key does not pass for another', async () => {
  const plan: Plan = { steps: [{ do: 'set', on: 'API token', value: stripeKey(2) }] };
  const { typed } = await run('replace it', page([`textfield:API token=${stripeKey(1)}`]), { plan });
  expect(typed).toEqual([`API token = ${stripeKey(2)}`]);
});

test('a cell under Password is copied without being kept', async () => {
  const start = page([cellsOf(['Device', 'Password'], [['Router', 'swordfish']]), 'textfield:Notes']);
  const plan: Plan = {
    steps: [
      { do: 'read', on: { column: 'Password', in: 'Router' }, as: 'it' },
      { do: 'set', on: 'Notes', value: { from: 'it' } },
    ],
  };
  const { end, typed, kept } = await run('copy it', start, { plan });
  expect([end.outcome, typed]).toEqual(['done', ['Notes = swordfish']]);
  expect(kept).not.toContain('swordfish');
});

test("a plan's password is never typed, and the guard still sees a card number for what it is", async () => {
  const login = page(['textfield:User', 'password:Password [secret]']);
  const steps = ['User', 'Password'].map((on) => ({ do: 'set' as const, on, value: 'admin' }));
  expect(await run('log in', login, { plan: { steps } })).toMatchObject({
    end: { outcome: 'needs-user' },
    typed: ['User = admin'],
  });
  const paying = await run('pay', FORM, { plan: { steps: [{ do: 'set', on: 'Notes', value: CARD }] } });
  expect([paying.end.reason, paying.typed]).toEqual([expect.stringContaining('card number'), []]);
  expect(paying.kept).not.toContain(CARD);
});

test("a routine takes each goal's own key", async () => {
  const routine = (await run(`type ${stripeKey(1)} into Notes`, FORM)).routine();
  expect(keepsSecret(routine)).toBe(false);
  const again = await run(`type ${stripeKey(2)} into Notes`, FORM, { routines: [routine] });
  expect(again.record.turns[0].decision.decidedBy).toBe('routine');
  expect(again.typed).toEqual([`Notes = ${stripeKey(2)}`]);
});

test('a run that knew a secret only by its field is not fit to be a routine, nor one that took it from the screen', async () => {
  const unmarked = await run(`put ${TOKEN} in the first field`, FORM);
  expect([unmarked.end.outcome, unmarked.typed]).toEqual(['done', [`API token = ${TOKEN}`]]);
  const step = { do: 'set' as const, on: 'API token', value: TOKEN };
  expect(keepsSecret(learnRoutine(`use ${TOKEN}`, { steps: [step] }, FORM))).toBe(true);
  expect(keepsSecret(learnRoutine('copy it', { steps: [{ ...step, value: '••••secret1' }] }, FORM))).toBe(true);
});

test('a key that was written into a routine is typed, and goes no further', async () => {
  const routine = learnRoutine('fill it in', { steps: [{ do: 'set', on: 'Notes', value: KEYS.GitHub }] }, FORM);
  const { typed, kept } = await run('fill it in', FORM, { routines: [routine] });
  expect(typed).toEqual([`Notes = ${KEYS.GitHub}`]);
  expect(kept).not.toContain(KEYS.GitHub);
});

test('a record of format 1 is masked before it is replayed', async () => {
  const { record } = await run('type hello into Notes', FORM);
  const old = JSON.parse(JSON.stringify(record).replaceAll('hello', KEYS.Stripe));
  old.header.format = 1;
  expect(JSON.stringify(maskRecord(old, newSecrets()))).not.toContain(KEYS.Stripe);
});

test('the actor gets the real item, and what it asks or throws is masked', async () => {
  const start = page([cellsOf(['Name', 'API key'], [['Deploy', TOKEN]], ['button:Revoke'])]);
  const asked = [];
  const actor = {
    async act(move: Move, _before, context) {
      expect(move.item).toBe(start.items.at(-1));
      await context.confirm({
        move,
        reason: 'It deletes.',
        covers: [`${describeMove(move)} in ${move.item.row.text}`],
      });
      throw new Fault('usage', `No ${move.item.row.text}.`);
    },
  };
  const screen = new MaskedScreen({ ...pretend(start), actor, secrets: newSecrets() });
  const snapshot = await screen.observe({}, progressOf());
  const context = { goal: '', confirm: async (confirmation) => asked.push(confirmation) > 0 };
  const acting = screen.act(moveOf('press', snapshot.items.at(-1)), snapshot, context, progressOf());
  await expect(acting).rejects.toThrow('No Deploy | ••••secret1.');
  expect(asked[0].covers).toEqual(["press button 'Revoke' (centre) in Deploy | ••••secret1"]);
  expect(JSON.stringify(asked)).not.toContain(TOKEN);
});
