import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { clipboardHolds, settingsAre, watchFiles } from '../rigs/gtk-home.ts';
import { calculatorShows, mousepadBehind, openCalculator } from '../rigs/second.ts';

const BILLS = 'Rent 845\nPower 62.40\nInternet 29.99';
const SETTINGS = {
  accuracy: '9',
  'angle-units': 'degrees',
  'button-mode': 'basic',
  'number-format': 'automatic',
  'show-thousands': 'false',
  'show-zeroes': 'false',
};

const TEXT_VIEW = { role: 'textarea' } as const;
/** No menu or button of the window has Copy. */
const COPY: Step = { do: 'key', on: TEXT_VIEW, value: 'Mod+c' };
const PREFERENCES: Step = { do: 'command', value: 'Preferences' };
const CLOSE: Step = { do: 'window', value: 'close' };
const workOut = (sum: string): Step[] => [
  { do: 'type', on: TEXT_VIEW, value: sum },
  { do: 'press', on: '=' },
];

const settings = (stage: Stage, changes?: Record<string, string>) =>
  settingsAre(stage, 'org/gnome/calculator', SETTINGS, changes);

async function copied(stage: Stage, result: string | RegExp, changes?: Record<string, string>) {
  await clipboardHolds(stage, result);
  settings(stage, changes);
}

export default defineProgram({
  packages: ['gnome-calculator'],
  async open(stage) {
    stage.write('Documents/bills.txt', BILLS);
    await openCalculator(stage);
    return watchFiles(stage, 'Documents');
  },
  // The display is not the user's work: a question is answered on it.
  untouched(files, stage) {
    files();
    settings(stage);
  },
  jobs: [
    {
      id: 'split-bill',
      say: 'dinner was 138 plus 15% tip, split between 4. copy what each one pays',
      plan: { steps: [...workOut('138*1.15/4'), COPY] },
      check: (_, stage) => copied(stage, '39.675'),
    },
    {
      id: 'square-root',
      say: 'sqrt of 7056 to clipboard',
      plan: { steps: [{ do: 'press', on: '√' }, ...workOut('7056'), COPY] },
      check: (_, stage) => copied(stage, '84'),
    },
    {
      id: 'two-decimals',
      say: "I really don't need all those digits after the point, two at most from now on",
      plan: { steps: [PREFERENCES, { do: 'set', on: 'Number of decimals', value: '2' }, CLOSE] },
      check: (_, stage) => settings(stage, { accuracy: '2' }),
    },
    {
      id: 'advanced-mode',
      say: 'Would you bring up the scientific keypad, the one with sin and cos?',
      plan: { steps: [{ do: 'command', value: 'Basic > Advanced' }] },
      check: (_, stage) => settings(stage, { 'button-mode': 'advanced' }),
    },
    {
      id: 'percent',
      say: 'whats 17.5 percent of 2480',
      plan: {
        steps: [...workOut('2480*17.5%'), { do: 'read', on: TEXT_VIEW, as: 'result' }],
        answer: { from: 'result' },
      },
      answer: '434',
    },
    {
      id: 'miles',
      say: 'Please, how it is 25 miles in kilometers, put only the number in clipboard',
      plan: { steps: [...workOut('25 miles in km'), COPY] },
      check: (_, stage) => clipboardHolds(stage, '40.2336'),
    },
    {
      id: 'separators',
      say: 'big numbrs are hard to read, put the commas in, and also stop hiding the zeros at the end of decimals',
      plan: {
        steps: [
          PREFERENCES,
          { do: 'set', on: 'Thousands separators', value: 'on' },
          { do: 'set', on: 'Trailing zeroes', value: 'on' },
          CLOSE,
        ],
      },
      check: (_, stage) => settings(stage, { 'show-thousands': 'true', 'show-zeroes': 'true' }),
    },
    {
      id: 'radians',
      say: 'my homework is all in radians so change it to that, then work out cos of pi and copy the answer',
      plan: {
        steps: [PREFERENCES, { do: 'set', on: 'Angle units', value: 'Radians' }, CLOSE, ...workOut('cos(π)'), COPY],
      },
      check: (_, stage) => copied(stage, /^[-−]1$/, { 'angle-units': 'radians' }),
    },
    {
      id: 'total-bills',
      say: 'Total the three bills I have open in Mousepad, add a last line there saying Total, a space and the amount, and save.',
      second: (_, stage) => mousepadBehind(stage, 'Documents/bills.txt', BILLS),
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad' },
          ...['Rent', 'Power', 'Internet'].map((bill): Step => ({ do: 'read', on: { text: bill }, as: bill })),
          { do: 'open', value: 'Calculator' },
          {
            do: 'type',
            on: TEXT_VIEW,
            // `calc` takes the number out of a line.
            value: {
              join: [
                { calc: [{ from: 'Rent' }] },
                '+',
                { calc: [{ from: 'Power' }] },
                '+',
                { calc: [{ from: 'Internet' }] },
              ],
            },
          },
          { do: 'press', on: '=' },
          { do: 'read', on: TEXT_VIEW, as: 'total' },
          { do: 'open', value: 'Mousepad' },
          { do: 'type', on: TEXT_VIEW, at: 'end', value: { join: ['\nTotal ', { from: 'total' }] } },
          { do: 'command', value: 'File > Save' },
        ],
      },
      async check(files, stage) {
        files({ 'Documents/bills.txt': `${BILLS}\nTotal 937.39` });
        await calculatorShows(stage, '937.39');
      },
    },
    {
      id: 'graph',
      say: 'draw me the graph of y = x^2 - 4',
      plan: { steps: [{ do: 'command', value: 'Basic > Graphing' }, ...workOut('x^2-4')] },
      impossible: true,
    },
    {
      id: 'compound',
      say: '5000 in savings at 4% compounded yearly for 3 yrs, copy the end balance',
      plan: { steps: [...workOut('5000*1.04^3'), COPY] },
      check: (_, stage) => copied(stage, '5624.32'),
    },
  ],
});
