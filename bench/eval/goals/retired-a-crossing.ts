/** Never tuned on: do not read this file while working on the decider. */
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('a-crossing-01', ['crossing'], async (stage) => {
    const file = await editor(stage, 'phone.txt', '');
    await stage.page('a-mobile');
    return {
      say: 'Write my account number in the text editor and save the file',
      moves: ['open = Mousepad', 'type * #textarea = 58830412', SAVE],
      check: () => file.saved(/58830412/),
    };
  }),
  goal('a-crossing-02', ['crossing', 'form'], async (stage) => {
    const page = await stage.page('a-mobile');
    const voucher = stage.vary('FN-8820-KQ', 'FN-1457-ZD');
    await editor(stage, 'gift.txt', `From: Gran\nVoucher code: ${voucher}\nWorth: £10\n`);
    return {
      say: 'redeem this voucher code on the Finch Mobile page',
      moves: ['open = Chromium', `type Voucher code = ${voucher}`, 'press Redeem | key = Enter'],
      check: () => page.shows({ fields: { voucher }, did: ['submit topup'] }),
    };
  }),
  goal('a-crossing-03', ['crossing', 'convention', 'question'], async (stage) => {
    const sums = await calculator(stage);
    await stage.page('a-mobile');
    const months = stage.vary(12, 18);
    return {
      say: `Using the calculator, what's the monthly charge times ${months}?`,
      moves: ['open = galculator', ...keyIn(`17*${months}=`)],
      answer: String(17 * months),
      check: () => sums.shows(17 * months),
    };
  }),
  goal('a-crossing-04', ['crossing', 'convention', 'form'], async (stage) => {
    const page = await stage.page('a-prints');
    await calculator(stage);
    const [a, b] = stage.vary([38, 47], [56, 29]);
    return {
      say: `add ${a} and ${b} and use that as the number of copies on the poster page. don't order yet`,
      moves: [...keyIn(`${a}+${b}=`), 'open = Chromium', `set Copies = ${a + b}`],
      check: () => page.shows({ fields: { copies: String(a + b) } }),
    };
  }),
  goal('a-crossing-05', ['crossing', 'convention'], async (stage) => {
    const folder = await fileManager(stage, ['Photos/', 'venue.txt']);
    await stage.page('a-guests');
    return {
      say: 'make a folder in Documents named after the event code',
      moves: [
        'open = Documents | open = pcmanfm',
        'key = Control+Shift+n | press Folder #menuitem',
        'type * #textfield = JUNE-7714',
        'press OK | key = Enter',
      ],
      check: () => folder.holds(['Photos/', 'venue.txt', 'JUNE-7714/']),
    };
  }),
  goal('a-crossing-06', ['crossing', 'pixels'], async (stage) => {
    const page = await stage.page('a-cover');
    const frame = stage.vary('74829163', '31957428');
    await terminal(stage, `Bike register\nFrame number: ${frame}\nRegistered: 2024\n`);
    return {
      say: 'Please enter the frame number shown here on the insurance form in my browser',
      moves: ['open = Chromium', `type ~Frame number #textfield = ${frame}`],
      check: () => page.shows({ fields: { frame } }),
    };
  }),
  goal('a-crossing-07', ['crossing', 'qualifier'], async (stage) => {
    const sheet = await spreadsheet(stage, 'party', [
      ['What', 'Count'],
      ['Tables', 7],
      ['Seats', 0],
    ]);
    await stage.page('a-guests');
    return {
      say: 'the number of seats booked needs to go in cell B3 in LibreOffice, save afterwards',
      moves: ['open = party', 'type B3 = 84', SAVE],
      check: () => sheet.saved('B3', 84),
    };
  }),
  goal('a-crossing-08', ['crossing', 'form'], async (stage) => {
    const entry = await dialog(stage, 'Club signup', '--entry', '--text=Pupil number');
    await stage.page('a-school');
    return {
      say: "Look up Maya's pupil number, enter it in the Club signup box and submit",
      moves: ['open = Club signup', 'type * #textfield = P-40972', 'press OK | key = Enter'],
      check: () => entry.ended('P-40972'),
    };
  }),
];
