import { expect, test } from 'vitest';
import { progressOf } from '../../ports.ts';
import { App, brief, button, frame, page, rect, ui } from '../app.fixture.ts';
import { ocrLanguages } from './languages.ts';

const line = (text: string, x: number, y: number, more = {}) => ({
  text,
  confidence: 0.8,
  bounds: rect(x, y, 7 * text.length, 12),
  ...more,
});

async function merged(root, reading) {
  const app = new App(root);
  Object.assign(app.reading, reading);
  return (await app.perceiver().observe({ ocr: 'always' }, progressOf())).items;
}

test('a label that tree and OCR both give is one item, even misread', async () => {
  const items = await merged(frame(button('Save', 0, 0), button('Print', 0, 40)), {
    lines: [line('Save', 9, 4), line('Pnnt', 9, 44)],
  });
  expect(items).toMatchObject([
    { label: 'Save', source: 'ax+ocr' },
    { label: 'Print', source: 'ax' },
  ]);
});

test('an unlabelled control gets the words in it, but not the stray letter that its icon reads as', async () => {
  const items = await merged(frame(button('', 0, 0), button('', 0, 40)), {
    lines: [line('Export', 9, 4), line('e', 9, 44)],
  });
  expect(brief(items)).toEqual(['button Export', 'button']);
});

test('drawn buttons, fields and tick boxes are items, after the canvas that holds them', async () => {
  const items = await merged(frame(ui('canvas', '', [0, 0, 600, 300]), button('Help', 0, 400)), {
    lines: [line('Name:', 10, 14), line('Agree', 32, 51), line('Send', 36, 94, { box: rect(10, 90, 80, 20) })],
    emptyBoxes: [rect(60, 10, 160, 20), rect(10, 50, 14, 14)],
  });
  expect(brief(items)).toEqual(['canvas', 'textfield Name', 'checkbox Agree', 'button Send', 'button Help']);
});

test('a drawn password field has no value and takes no typing', async () => {
  const items = await merged(null, {
    lines: [line('PIN:', 10, 14), line('4821', 64, 14, { box: rect(60, 10, 160, 20) })],
  });
  expect(items).toMatchObject([{ label: 'PIN', value: null, actions: ['press'] }]);
});

test.each([
  ['press Save', [], ['en']],
  ['点击 保存', ['en'], ['zh-Hans', 'en']],
  ['点击 保存', ['zh-Hant'], ['zh-Hant']],
  ['press 저장', [], ['ko', 'en']],
])('the goal %s with the settings %j is read in %j', (goal, configured, expected) => {
  expect(ocrLanguages(goal, configured)).toEqual(expected);
});

test.each([
  [2, ['textarea Code', 'text let total']],
  [200, ['textarea Code']],
])('the box around a text area that is %i high gives %j', async (height, expected) => {
  const field = ui('entry', 'Code', [0, 0, 600, height], { value: '', states: ['editable', 'multiline'] });
  const app = new App(page(ui('section', '', [0, 0, 600, 300], field)));
  app.reading.lines = [line('let total', 10, 240)];
  expect(brief((await app.perceiver().observe({}, progressOf())).items)).toEqual(expected);
});
