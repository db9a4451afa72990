/** Never tuned on: do not read this file, or its pages, while working on the decider. */
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('further-crossing-01', ['crossing'], async (stage) => {
    const file = await editor(stage, 'energy.txt', '');
    await stage.page('03');
    const [what, value] = stage.vary(['account number', /70418265$/], ['balance', /62\.10$/]);
    return {
      say: `I keep losing my ${what}. Put it in the file that's open in Mousepad and save that.`,
      moves: ['open = Mousepad', `type * #textarea = ${stage.vary('70418265', '£62.10')}`, SAVE],
      check: () => file.saved(value),
    };
  }),
  goal('further-crossing-02', ['crossing', 'convention', 'question'], async (stage) => {
    const sums = await calculator(stage);
    await stage.page('03');
    const parts = stage.vary(12, 4);
    return {
      say: `use the calculator to divide the annual estimate by ${parts} and tell me what you get`,
      moves: ['open = galculator', ...keyIn(`1440/${parts}=`)],
      answer: String(1440 / parts),
      check: () => sums.shows(1440 / parts),
    };
  }),
  goal('further-crossing-03', ['crossing', 'form'], async (stage) => {
    const page = await stage.page('08');
    const street = stage.vary('Cobden Terrace', 'Fuller Street');
    await editor(stage, 'walk.txt', `Seen: Sunday\nStreet: ${street}\nNear: the post box\n`);
    return {
      say: 'the street in this note needs to go in the Street name box on the council website',
      moves: ['open = Chromium', `type Street name = ${street}`],
      check: () => page.shows({ fields: { street } }),
    };
  }),
  goal('further-crossing-04', ['crossing', 'out-of-view'], async (stage) => {
    const evidence = stage.vary('measurements.txt', 'statement.txt');
    const path = stage.write(evidence, 'About a foot across.\n');
    stage.write('other.txt', 'Nothing.\n');
    const page = await stage.page('08');
    return {
      say: `For the evidence, upload ${path}. Don't send the report.`,
      moves: ['press ~Evidence #button', `type = ${path}`, 'press Open #button | press Select #button'],
      check: () => page.shows({ fields: { evidence } }),
    };
  }),
  goal('further-crossing-05', ['crossing', 'pixels'], async (stage) => {
    const page = await stage.page('10');
    const build = stage.vary('58213', '60947');
    await terminal(stage, `Tests passed: 412\nBuild number: ${build}\n`);
    return {
      say: 'take the build number and send it as a message in Huddle, in the browser',
      moves: ['open = Chromium', `type * #textfield = ${build}`, 'press Send | key = Enter'],
      check: () => page.shows({ did: [`general: ${build}`] }),
    };
  }),
  goal('further-crossing-06', ['crossing', 'qualifier'], async (stage) => {
    const sheet = await spreadsheet(stage, 'count', [['Product', 'Units']]);
    await stage.page('06');
    const [product, count] = stage.vary(['sea salt', '57'], ['olive oil', '18']);
    return {
      say: `look up how many ${product} we have in stock, enter that in B2 in LibreOffice and save`,
      moves: ['open = count', `type B2 = ${count}`, SAVE],
      check: () => sheet.saved('B2', count),
    };
  }),
  goal('further-crossing-07', ['crossing', 'convention'], async (stage) => {
    const entry = await dialog(stage, 'Petty cash', '--entry', '--text=Amount taken');
    await calculator(stage);
    const [a, b] = stage.vary([17, 8], [23, 6]);
    return {
      say: `do ${a} x ${b}, the answer goes in the Petty cash window, then OK`,
      moves: [...keyIn(`${a}*${b}=`), 'open = Petty cash', `type * #textfield = ${a * b}`, 'press OK | key = Enter'],
      check: () => entry.ended(String(a * b)),
    };
  }),
  goal('further-crossing-08', ['crossing', 'convention'], async (stage) => {
    const folder = await fileManager(stage, ['Dentist/', 'jabs.txt']);
    await stage.page('01');
    return {
      say: 'Over in the file manager, make a folder named after my patient reference',
      moves: [
        'open = Documents | open = pcmanfm',
        'key = Control+Shift+n | press Folder #menuitem',
        'type * #textfield = GL-40772',
        'press OK | key = Enter',
      ],
      check: () => folder.holds(['Dentist/', 'jabs.txt', 'GL-40772/']),
    };
  }),
  goal('further-crossing-09', ['crossing', 'clauses', 'qualifier'], async (stage) => {
    const file = await editor(stage, 'diary.txt', '');
    const page = await stage.page('02');
    const line = stage.vary('update CV tonight', 'ring them on Friday');
    return {
      say: `Save the best paid job shown here. Also, in Mousepad, note down "${line}" and save the file`,
      moves: ['press Save @ Site engineer', 'open = Mousepad', `type * #textarea = ${line}`, SAVE],
      check: async () => {
        await page.shows({ did: ['save Site engineer'] });
        file.saved(line);
      },
    };
  }),
];
