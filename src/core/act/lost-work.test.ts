import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyMove, Editor, type Habits, keeps, unlessMalformed } from './editor.fixture.ts';
import { isField } from './items.ts';
import type { Move } from './move.ts';

const FUZZ = { seed: 14, numRuns: Number(process.env.FARTHING_FUZZ_RUNS ?? 200) };

const anyHabits = fc.record<Habits>({
  kind: fc.constantFrom('page', 'dialog', 'editor', 'word processor'),
  takes: fc.constantFrom('all', 'no digits', 'up to 24'),
  selectsOnFocus: fc.boolean(),
  theft: fc.option(fc.record({ at: fc.integer({ min: 1, max: 8 }), by: fc.constantFrom('field', 'window') }), {
    freq: 2,
  }),
});

it('loses nothing by any move on any control, whatever goes wrong, unless the user agrees', async () => {
  const property = fc.asyncProperty(
    anyHabits,
    fc.array(anyMove, { minLength: 1, maxLength: 4 }),
    async (habits, moves) => {
      const app = new Editor(habits);
      const run = app.run();
      for (const { on, ...given } of moves) {
        const { items } = await run.look();
        const among = on % 2 === 0 ? items : items.filter(isField);
        const item = ['window', 'wait'].includes(given.verb) ? null : among[(on >> 1) % among.length];
        const move: Move = { ...given, item, ...(given.verb === 'drag' && { value: items[on % items.length].id }) };
        const before = app.texts;
        const effect = await run.act(move).then(({ effect }) => effect, unlessMalformed);
        const after = app.texts;
        expect(app.closed).toBe(false);
        if (effect.effect !== 'changed') expect(after).toEqual(before);

        const named = app.fields.findIndex(({ handle }) => handle === item?.handle);
        const ofAForm = item?.role !== 'textarea' || item.label === 'Note';
        const sets =
          move.verb === 'type'
            ? (move.mode ?? (item.role === 'textarea' ? 'append' : 'replace')) === 'replace'
            : move.verb === 'set';
        for (const [at, old] of before.entries()) {
          const selected = at === named && move.mode === 'caret' && item.selection;
          if (at !== named) expect(move.value?.includes('\n') ? keeps(old, after[at]) : after[at] === old).toBe(true);
          else if (sets && ofAForm) expect(after[at] === old || effect.effect === 'changed').toBe(true);
          else if (selected && (ofAForm || selected !== old))
            expect(keeps(old.replace(selected, ''), after[at])).toBe(true);
          // A choice that is typed into a field can be cut short with no way back, and the reason then quotes what was there.
          else if (move.verb === 'select' && 'reason' in effect && effect.effect === 'changed' && after[at] !== old)
            expect(effect.reason).toMatch(/where it had|is left in it|It read/);
          else if (move.verb !== 'select' || item.role !== 'combobox')
            expect(keeps(old, after[at]), after[at]).toBe(true);
        }
        if (move.verb === 'type' && 'verified' in effect && named >= 0 && !move.value.includes('\n')) {
          if (effect.verified) expect(after[named]).toContain(move.value);
          else expect(effect.reason).toBeTruthy();
        }
      }
    },
  );
  await fc.assert(property, FUZZ);
}, 0);

describe('a move that is cut short', () => {
  async function cutShort(by: 'field' | 'window') {
    const app = new Editor({ kind: 'editor', theft: { at: 3, by } });
    const run = app.run();
    const item = (await run.look()).items.find(({ role }) => role === 'textarea');
    const { effect } = await run.act({ verb: 'type', item, value: 'and all of its figures' });
    return { effect, text: app.texts.at(-1) };
  }

  it('puts back what it typed, and is refused', async () => {
    expect(await cutShort('field')).toMatchObject({
      effect: { effect: 'refused', refusal: 'focus' },
      text: 'The monthly\nreport',
    });
  });

  it('says what is left when it cannot, and is not called refused', async () => {
    expect(await cutShort('window')).toMatchObject({
      effect: { effect: 'changed', verified: false, reason: expect.stringContaining("'and all' is left in it") },
      text: 'The monthly\nreport and all',
    });
  });
});

it.each([
  ['page', 'Body', true],
  ['page', 'Note', false],
  ['editor', '', true],
  ['word processor', '', true],
] as const)('in a %s, replacing the text area %j asks: %s', async (kind, label, asks) => {
  const run = new Editor({ kind }).run();
  const item = (await run.look()).items.find((one) => one.role === 'textarea' && one.label === label);
  const { effect } = await run.act({ verb: 'type', item, value: 'new', mode: 'replace' });
  expect(effect).toMatchObject(asks ? { refusal: 'unconfirmed' } : { verified: true });
});

it('asks before typing over all of a document that a key has selected', async () => {
  const run = new Editor({ kind: 'editor' }).run();
  const item = (await run.look()).items.find(({ role }) => role === 'textarea');
  await run.act({ verb: 'key', item, value: 'Mod+a' });
  expect((await run.act({ verb: 'type', item: null, value: 'new', mode: 'caret' })).effect).toMatchObject({
    refusal: 'unconfirmed',
  });
});
