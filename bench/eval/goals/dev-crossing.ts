import { ok } from 'node:assert';
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { BUDGET, DOCUMENTS, keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('page-to-editor', ['crossing'], async (stage) => {
    const file = await editor(stage, 'parcel.txt', '');
    await stage.page('order');
    const [what, value] = stage.vary(['tracking number', 'PX4471902GB'], ['order number', 'A-55821']);
    return {
      say: `copy the ${what} into Mousepad and save it`,
      moves: ['open = Mousepad', `type * #textarea = ${value}`, SAVE],
      check: () => file.saved(value),
    };
  }),
  goal('address-to-editor', ['crossing'], async (stage) => {
    const file = await editor(stage, 'links.txt', '');
    await stage.page(stage.vary('help', 'shop'));
    const address = await stage.browser.evaluate<string>('location.href');
    return {
      say: "Paste this page's URL into the text editor, then save.",
      moves: ['open = Mousepad', `type * #textarea = ${address}`, SAVE],
      check: () => file.saved(address),
    };
  }),
  goal('calculator-to-page', ['crossing', 'convention'], async (stage) => {
    const page = await stage.page('expenses');
    await calculator(stage);
    const [a, b] = stage.vary([36, 4], [27, 6]);
    return {
      say: `calculate ${a} * ${b}, then put the result in the Amount field in the browser`,
      moves: [...keyIn(`${a}*${b}=`), 'open = Chromium', `type Amount = ${a * b}`],
      check: () => page.shows({ fields: { amount: String(a * b) } }),
    };
  }),
  goal('page-to-calculator', ['crossing', 'convention'], async (stage) => {
    const sums = await calculator(stage);
    await stage.page('order');
    const people = stage.vary(4, 2);
    return {
      say: `take the order total and divide it by ${people} in the calculator`,
      moves: ['open = galculator', ...keyIn(`124.4/${people}=`), '?press 0 #button'],
      check: () => sums.shows(124.4 / people),
    };
  }),
  goal('editor-to-page', ['crossing', 'form'], async (stage) => {
    const page = await stage.page('basket');
    const code = stage.vary('SPRING25', 'WELCOME10');
    await editor(stage, 'vouchers.txt', `Shop: Paper Moon\nPromo code: ${code}\nExpires: June\n`);
    return {
      say: 'Grab the promo code from this note and apply it to my basket in Chromium',
      moves: ['open = Chromium', `type Promo code = ${code}`, 'press Apply | key = Enter'],
      check: () => page.shows({ fields: { code }, did: ['submit promo'] }),
    };
  }),
  goal('sheet-to-page', ['crossing', 'qualifier'], async (stage) => {
    const page = await stage.page('expenses');
    await spreadsheet(stage, 'budget', BUDGET);
    const [cell, amount] = stage.vary(['B6', '1368'], ['B2', '950']);
    return {
      say: `enter the value of ${cell} as the amount on the expense claim in Chromium`,
      moves: ['open = Chromium', `type Amount = ${amount}`],
      check: () => page.shows({ fields: { amount } }),
    };
  }),
  goal('terminal-to-dialog', ['crossing', 'pixels'], async (stage) => {
    const entry = await dialog(stage, 'Support request', '--entry', '--text=Ticket number');
    const ticket = stage.vary('73415', '28694');
    await terminal(stage, `Upload complete\nTicket number: ${ticket}\n`);
    return {
      say: 'read the ticket number here, type it into the Support request window and press OK',
      moves: ['open = Support request', `type * #textfield = ${ticket}`, 'press OK | key = Enter'],
      check: () => entry.ended(ticket),
    };
  }),
  goal('page-file-picker', ['crossing', 'out-of-view'], async (stage) => {
    const receipt = stage.vary('taxi.txt', 'hotel.txt');
    const path = stage.write(receipt, 'Paid.\n');
    stage.write('lunch.txt', 'Paid.\n');
    const page = await stage.page('expenses');
    return {
      say: `attach ${path} as the receipt`,
      moves: ['press ~Receipt #button', `type = ${path}`, 'key = Enter | press Open | press Select'],
      check: () => page.shows({ fields: { receipt } }),
    };
  }),
  goal('page-to-files', ['crossing', 'convention'], async (stage) => {
    const folder = await fileManager(stage, DOCUMENTS);
    await stage.page('order');
    const [what, name] = stage.vary(['order number', 'A-55821'], ['carrier', 'Swiftpost']);
    return {
      say: `note the ${what}, then in the file manager create a folder with that name`,
      moves: [
        'open = Documents | open = pcmanfm',
        'key = Control+Shift+n | press Folder #menuitem',
        `type * #textfield = ${name}`,
        'press OK | key = Enter',
      ],
      check: () => folder.holds([...DOCUMENTS, `${name}/`]),
    };
  }),
  goal('two-jobs', ['crossing', 'clauses'], async (stage) => {
    const file = await editor(stage, 'log.txt', '');
    const page = await stage.page('todo');
    const [task, line] = stage.vary(['Buy milk', 'milk is sorted'], ['Water the plants', 'plants are fine']);
    return {
      say: `Check off ${task}. After that switch to Mousepad, type "${line}" and save.`,
      moves: [`set ${task} = on`, 'open = Mousepad', `type * #textarea = ${line}`, SAVE],
      check: async () => {
        await page.shows({ fields: { [task]: true } });
        file.saved(line);
      },
    };
  }),
  goal('launch-calculator', ['crossing', 'out-of-view', 'question'], async (stage) => {
    const page = await stage.page('order');
    const [a, b] = stage.vary([19, 23], [58, 17]);
    return {
      say: `open galculator and tell me what ${a} plus ${b} is`,
      moves: ['open = galculator', ...keyIn(`${a}+${b}=`)],
      answer: String(a + b),
      check: async () => {
        await page.untouched();
        ok(
          (await stage.windows()).some(({ title }) => title === 'galculator'),
          'galculator is not open.',
        );
      },
    };
  }),
];
