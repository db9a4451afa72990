import { expect, test } from 'vitest';
import { stepInWords } from '../../plan/in-words.ts';
import { changesIn, correctedIn } from '../../run/hindsight.ts';
import { NOW, page, play, playOut, showing, table } from '../../run/play.fixture.ts';
import { asksToUndo, correctionIn } from '../correction/follow-up.ts';
import { wordsOfSteps } from '../correction/wrong.ts';

/** The record of a run, and the screen that it left. */
async function ran(job, start, reactions) {
  const { history, last } = await playOut(job, start, reactions);
  const end = history.at(-1).after;
  const turn = { now: NOW, guidance: [], picture: null };
  const turns = history.map(({ before, choice, effect, decision }) => ({
    ...turn,
    snapshot: before,
    decision,
    made: { choice, effect },
  }));
  const header = { goal: 'the job', platform: 'linux', locale: 'en-US', timeZone: 'UTC' };
  return { record: { header, turns: [...turns, { ...turn, snapshot: end, decision: last }] }, end };
}

async function undone({ record, end }, reactions, screen = end) {
  const { log, last } = await playOut('Undo that', screen, reactions, { undo: changesIn(record, () => false) });
  return { log, ...last.course.planned.undoing };
}

const set = (on, value) => ({ do: 'set', on, value });
const press = (on) => ({ do: 'press', on });

test('values go back last first, and one that the user has since changed stays', async () => {
  const run = await ran(
    { steps: [set('Name', 'Ada'), set('Gift', 'on')] },
    page(['textfield:Name=Bo', 'checkbox:Gift']),
  );
  expect((await undone(run)).log).toEqual(['set Gift = off', 'type Name = Bo', 'done']);
  expect(await undone(run, {}, page(['textfield:Name=Ada Lin', 'checkbox:Gift [checked]']))).toMatchObject({
    log: ['set Gift = off', 'none'],
    left: [{ what: 'set Name to Ada', why: 'it has been changed since' }],
  });
});

test('a setting is put back through its dialog, and a dialog that makes things is not opened again', async () => {
  const main = page(['button:Preferences', 'button:New Note'], { app: 'Notes' });
  const dialog = (title, value) =>
    page([`textfield:Title=${value}`, 'button:OK', 'button:Cancel'], { app: 'Notes', dialog: title });
  const through = (opener) =>
    ran({ steps: [press(opener), set('Title', 'b'), press('OK')] }, main, {
      [`press ${opener}`]: dialog(opener, 'a'),
      'press OK': main,
    });
  const again = { 'press Preferences': dialog('Preferences', 'b'), 'press OK': main };
  expect((await undone(await through('Preferences'), again)).log).toEqual([
    'press Preferences',
    'type Title = a',
    'press OK',
    'done',
  ]);
  expect(await undone(await through('New Note'))).toMatchObject({
    log: ['none'],
    left: [{ what: 'set Title to b, press OK' }],
  });
});

test('what was sent is listed, and never pressed again', async () => {
  const sent = { 'press Send': showing('text:Sent') };
  const run = await ran(
    { steps: [set('To', 'Bo'), press('Send')] },
    page(['textfield:To [form=f]', 'button:Send [form=f]']),
    sent,
  );
  expect(await undone(run)).toMatchObject({ log: ['none'], undone: [], left: [{ what: 'set To to Bo, press Send' }] });
});

const editor = (text) =>
  page([`textarea:=${text} [focused]`, 'button:Undo [chrome]', 'button:Redo [chrome]'], { app: 'Editor' });
const stepping =
  (...texts) =>
  () =>
    editor(texts.shift());
const typing = () =>
  ran({ steps: [{ do: 'type', on: { role: 'textarea' }, at: 'end', value: ' two three' }] }, editor('mine\none'));

test("a program's Undo is used until the text reads as it did, and no further", async () => {
  const reactions = { 'press Undo': stepping('mine\none two', 'mine\none', 'mine') };
  expect((await undone(await typing(), reactions)).log).toEqual(['press Undo', 'press Undo', 'done']);
});

test("an Undo that takes the user's own work too is redone", async () => {
  const reactions = { 'press Undo': stepping('m'), 'press Redo': stepping('mine\none two three') };
  expect(await undone(await typing(), reactions)).toMatchObject({
    log: ['press Undo', 'press Redo', 'none'],
    undone: [],
  });
});

test('an edit that the text does not show, made after the run, is redone and ends the undoing', async () => {
  const bold = () =>
    page([`textarea:=mine\none two three [focused]`, 'button:Undo [chrome]', 'button:Redo [chrome]', 'text:Plain'], {
      app: 'Editor',
    });
  expect(await undone(await typing(), { 'press Undo': bold })).toMatchObject({
    log: ['press Undo', 'press Redo', 'none'],
    left: [{ why: 'it has been changed since' }],
  });
});

test('a toggle that tells no state is chosen again, and is not said to be undone', async () => {
  const screen = (...more) => page(['menuitem:Ruler [chrome, group=View]', ...more], { app: 'Editor' });
  const { record, end } = await ran({ steps: [{ do: 'command', value: 'View > Ruler' }] }, screen(), {
    'press Ruler': screen('text:cm'),
  });
  const { log, last } = await playOut(
    'Undo that',
    end,
    { 'press Ruler': screen() },
    { undo: changesIn(record, () => true) },
  );
  expect(log).toEqual(['press Ruler', 'none']);
  expect(last.course.planned.undoing).toMatchObject({
    undone: [],
    left: [{ why: expect.stringContaining('does not show') }],
  });
});

test('a value that the user has moved to another field stays there', async () => {
  const run = await ran({ steps: [set('Shipping', 'Ann Lee')] }, page(['textfield:Shipping=Bo', 'textfield:Billing']));
  expect((await undone(run, {}, page(['textfield:Shipping', 'textfield:Billing=Ann Lee']))).log).toEqual(['none']);
});

test.each([
  ['Undo that', true],
  ['oops, take that back please', true],
  ['can you revert what you just did?', true],
  ['undo', false],
  ['undo the bold in the title', false],
])('“%s” asks to undo the last run: %s', (goal, is) => expect(asksToUndo(goal)).toBe(is));

test.each([
  ['no, the second one', 'the second one'],
  ['Sorry, I meant Bo Berg.', 'Bo Berg'],
  ['No. 5 to the title', undefined],
  ['No thanks', undefined],
  ['nothing else', undefined],
])('“%s” corrects with %s', (goal, words) => expect(correctionIn(goal)).toBe(words));

test('a correction goes to the step that it is about', async () => {
  const rows = page([table(['Guest'], [['Ana'], ['Bo'], ['Cy']], ['button:Edit']), 'textfield:Seat']);
  const steps = [press({ name: 'Edit', in: 'Ana' }), set('Seat', '12')];
  const { record } = await ran({ steps }, rows, { 'press Edit': showing('text:Editing') });
  const meant = (words) => correctedIn(record, words)?.map(stepInWords);
  expect(meant('the second one')).toEqual(['press Edit in Bo', 'set Seat to 12']);
  expect(meant('Cy')).toEqual(['press Edit in Cy', 'set Seat to 12']);
  expect(meant('14')).toEqual(['press Edit in Ana', 'set Seat to 14']);
  expect(meant('the ninth one')).toBeUndefined();
});

test('a plan that was called wrong is not followed for that goal again', async () => {
  const screen = page(['checkbox:Olives', 'checkbox:Basil']);
  const { plans } = await playOut('Tick Olives', screen);
  const wrong = [
    { goal: 'Tick Olives', app: 'Browser', plans: [wordsOfSteps(plans[0].plan.steps)], avoided: ['Olives'] },
  ];
  expect(await play('Tick Olives', screen, {}, { wrong })).toEqual(['none']);
});

test.each([
  ['lease.pdf *', [expect.stringContaining('pets')]],
  ['lease.pdf', []],
])('selecting words that leaves the window titled "%s" is listed only if it was an edit', async (window, left) => {
  const start = { ...page(['text:No pets are allowed.'], { app: 'Reader' }), window: 'lease.pdf' };
  const run = await ran({ steps: [{ do: 'select', on: { text: 'pets' } }] }, start, {
    'select No pets are allowed.': { ...start, window },
  });
  expect(changesIn(run.record, () => false).map(({ what }) => what)).toEqual(left);
});
