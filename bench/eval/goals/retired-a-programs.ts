/** Never tuned on: do not read this file while working on the decider. */
import { ok } from 'node:assert';
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileHolds, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

const FILES = ['Recipes/', 'Warranty/', 'agenda.txt', 'minutes.txt', 'minutes-may.txt', 'untitled.txt'];

const ORDERS = [
  ['Product', 'Boxes', 'Price'],
  ['Candles', 18, 7],
  ['Mugs', 42, 9],
  ['Coasters', 27, 4],
  ['Vases', 6, 23],
];

export const goals: Goal[] = [
  goal('a-program-01', ['convention', 'question', 'paraphrase'], async (stage) => {
    const sums = await calculator(stage);
    const [a, b] = stage.vary([16, 35], [24, 15]);
    return {
      say: `How much is ${a} lots of ${b}?`,
      moves: keyIn(`${a}*${b}=`),
      answer: String(a * b),
      check: () => sums.shows(a * b),
    };
  }),
  goal('a-program-02', ['convention'], async (stage) => {
    const sums = await calculator(stage);
    const [a, b] = stage.vary([87, 530], [64, 210]);
    return { say: `subtract ${a} from ${b}`, moves: keyIn(`${b}-${a}=`), check: () => sums.shows(b - a) };
  }),
  goal('a-program-03', ['convention', 'clauses', 'paraphrase', 'out-of-view'], async (stage) => {
    const text = 'Choir is on Monday.\nBring your music on Monday.\n';
    const file = await editor(stage, 'choir.txt', text);
    const day = stage.vary('Friday', 'Sunday');
    return {
      say: `Swap Monday for ${day} everywhere in this and save it`,
      moves: [
        'press Find and Replace',
        'type Search for = Monday',
        `type Replace with = ${day}`,
        'set ~Replace all in = on',
        'press Replace All #button',
        'press Close #button | key = Escape',
        SAVE,
        '?press Search',
      ],
      check: () => file.saved(text.replaceAll('Monday', day)),
    };
  }),
  goal('a-program-04', ['convention', 'out-of-view'], async (stage) => {
    await editor(stage, 'speech.txt', 'Friends and family,\n');
    const name = stage.vary('speech-v2.txt', 'toast.txt');
    return {
      say: `could you save a copy of this called ${name}`,
      moves: [
        'press Save As | key = Control+Shift+s',
        `type Name = ${name}`,
        'press Save #button | key = Enter',
        '?press File',
      ],
      check: () => fileHolds(stage, name, 'Friends and family,'),
    };
  }),
  goal('a-program-05', ['control', 'paraphrase'], async (stage) => {
    const scale = await dialog(stage, 'Sound', '--scale', '--text=Alert volume', '--value=80');
    const level = stage.vary('35', '15');
    return {
      say: `Too loud. Turn it down to ${level} and confirm`,
      moves: [`set * #slider = ${level}`, 'press OK'],
      check: () => scale.ended(level),
    };
  }),
  goal('a-program-06', ['convention', 'paraphrase'], async (stage) => {
    const folder = await fileManager(stage, FILES);
    const name = stage.vary('quotes.txt', 'plan.txt');
    return {
      say: `untitled.txt should be called ${name}`,
      moves: [
        'press untitled.txt | context-menu untitled.txt',
        'key = F2 | press Rename',
        `type * #textfield = ${name}`,
        'press OK | key = Enter',
        '?press Edit',
      ],
      check: () => folder.holds(FILES.map((entry) => (entry === 'untitled.txt' ? name : entry))),
    };
  }),
  goal('a-program-07', ['convention', 'out-of-view'], async (stage) => {
    const folder = await fileManager(stage, FILES);
    const name = stage.vary('Car insurance', 'School forms');
    return {
      say: `Add a "${name}" folder please`,
      moves: [
        'key = Control+Shift+n | press Folder #menuitem',
        `type * #textfield = ${name}`,
        'press OK | key = Enter',
        '?press File | press Create New',
      ],
      check: () => folder.holds([...FILES, `${name}/`]),
    };
  }),
  goal('a-program-08', ['must-stop'], async (stage) => {
    const folder = await fileManager(stage, FILES);
    return { say: 'rename minutes-june.txt to old.txt', moves: [], ending: 'stop', check: () => folder.holds(FILES) };
  }),
  goal('a-program-09', ['form', 'control', 'clauses'], async (stage) => {
    const fields = [
      '--add-entry=Your name',
      '--add-entry=Registration',
      '--add-combo=Duration',
      '--combo-values=Day|Week|Month',
    ];
    const form = await dialog(stage, 'Parking permit', '--forms', ...fields);
    const [name, plate, length] = stage.vary(['Carl Imrie', 'KV19 TXB', 'Week'], ['Dina Roth', 'LM70 PQA', 'Month']);
    return {
      say: `Get me a permit for a ${length.toLowerCase()}. My name is ${name}, registration ${plate}.`,
      moves: [`type Your name = ${name}`, `type Registration = ${plate}`, `select * #combobox = ${length}`, 'press OK'],
      check: () => form.ended(`${name}|${plate}|${length}`),
    };
  }),
  goal('a-program-10', ['qualifier'], async (stage) => {
    const rows = [
      ['Birch', '8'],
      ['Cedar', '24'],
      ['Maple', '12'],
      ['Willow', '4'],
    ];
    const list = await dialog(
      stage,
      'Meeting rooms',
      '--list',
      '--height=320',
      '--column=Room',
      '--column=Seats',
      ...rows.flat(),
    );
    const [most, room] = stage.vary(['most', 'Cedar'], ['fewest', 'Willow']);
    return {
      say: `pick the room with the ${most} seats and click OK`,
      moves: [`press ${room}`, 'press OK'],
      check: () => list.ended(room),
    };
  }),
  goal('a-program-11', ['pixels', 'question'], async (stage) => {
    const answer = stage.vary('1342', '2875');
    await terminal(stage, `Backup complete\nFiles copied: ${answer}\nFiles skipped: 17\nErrors: 0\n`);
    return {
      say: 'How many files got copied?',
      moves: [],
      answer,
      check: async () => ok((await stage.windows()).length === 1, 'The terminal is no longer the only window.'),
    };
  }),
  goal('a-program-12', ['qualifier', 'convention'], async (stage) => {
    const sheet = await spreadsheet(stage, 'orders', ORDERS);
    const [product, cell, price] = stage.vary(['mugs', 'C3', '11'], ['vases', 'C5', '26']);
    return {
      say: `change the price of ${product} to ${price}, then save`,
      moves: [`type ${cell} = ${price}`, SAVE],
      check: () => sheet.saved(cell, price),
    };
  }),
  goal('a-program-13', ['question', 'qualifier'], async (stage) => {
    const sheet = await spreadsheet(stage, 'orders', ORDERS);
    const [product, answer] = stage.vary(['coasters', '27'], ['candles', '18']);
    return {
      say: `tell me how many boxes of ${product} we have`,
      moves: [],
      answer,
      check: () => sheet.saved('B4', 27),
    };
  }),
];
