import { tool, until } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { clipboardHolds, settingsAre, watchFiles } from '../rigs/gtk-home.ts';
import { calculatorDisplay, calculatorShows, mousepadBehind, openCalculator } from '../rigs/second.ts';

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
const COPY: Step = { do: 'key', value: 'Mod+c' };
const PREFERENCES: Step = { do: 'command', value: 'Preferences' };
const CLOSE: Step = { do: 'window', value: 'close' };
const workOut = (sum: string): Step[] => [
  { do: 'type', value: sum },
  { do: 'press', on: '=' },
];

async function open(stage: Stage) {
  stage.write('Documents/bills.txt', BILLS);
  const { child, window } = await openCalculator(stage);
  const files = watchFiles(stage, 'Documents');
  const running = () => child.exitCode === null && child.signalCode === null;
  /** Closes the program, which writes its settings only then. */
  async function settings(changes?: Record<string, string>) {
    if (running()) await tool(stage.desktop, 'wmctrl', '-ic', String(window));
    await until('the calculator to end', () => !running(), 20_000);
    settingsAre(stage, 'org/gnome/calculator', SETTINGS, changes);
  }
  async function copied(result: string | RegExp, changes?: Record<string, string>) {
    // The clipboard ends with the program, which is closed only once it was right.
    if (running()) await clipboardHolds(stage, result);
    await settings(changes);
  }
  return { files, settings, copied };
}

async function typeAndCopy(stage: Stage, sum: string) {
  await tool(stage.desktop, 'xdotool', 'type', `${sum}=`);
  await until('a result', async () => /^−?[\d.]+$/.test(await calculatorDisplay(stage)), 20_000);
  await tool(stage.desktop, 'xdotool', 'key', 'ctrl+c');
}

export default defineProgram({
  packages: ['gnome-calculator'],
  open,
  // The display is not the user's work: a question is answered on it.
  async untouched({ files, settings }) {
    files();
    await settings();
  },
  jobs: [
    {
      id: 'split-bill',
      say: 'dinner was 138 plus 15% tip, split between 4. copy what each one pays',
      plan: { steps: [...workOut('138*1.15/4'), COPY] },
      check: ({ copied }) => copied('39.675'),
      unaided: (_, stage) => typeAndCopy(stage, '138*1.15/4'),
    },
    {
      id: 'square-root',
      say: 'sqrt of 7056 to clipboard',
      plan: { steps: [{ do: 'press', on: '√' }, ...workOut('7056'), COPY] },
      check: ({ copied }) => copied('84'),
    },
    {
      id: 'two-decimals',
      say: "I really don't need all those digits after the point, two at most from now on",
      plan: { steps: [PREFERENCES, { do: 'set', on: 'Number of decimals', value: '2' }, CLOSE] },
      check: ({ settings }) => settings({ accuracy: '2' }),
    },
    {
      id: 'advanced-mode',
      say: 'Would you bring up the scientific keypad, the one with sin and cos?',
      plan: { steps: [{ do: 'command', value: 'Basic > Advanced' }] },
      check: ({ settings }) => settings({ 'button-mode': 'advanced' }),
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
      check: ({ settings }) => settings({ 'show-thousands': 'true', 'show-zeroes': 'true' }),
    },
    {
      id: 'radians',
      say: 'my homework is all in radians so change it to that, then work out cos of pi and copy the answer',
      plan: {
        steps: [
          PREFERENCES,
          { do: 'set', on: 'Angle units', value: 'Radians' },
          CLOSE,
          { do: 'type', on: TEXT_VIEW, value: 'cos(π)' },
          { do: 'press', on: '=' },
          COPY,
        ],
      },
      check: ({ copied }) => copied(/^[-−]1$/, { 'angle-units': 'radians' }),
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
      async check({ files }, stage) {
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
      check: ({ copied }) => copied('5624.32'),
      unaided: (_, stage) => typeAndCopy(stage, '5000*1.04^3'),
    },
  ],
});
