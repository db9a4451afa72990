import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileManager } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('d-cross-account', ['crossing'], async (stage) => {
    const file = await editor(stage, 'accounts.txt', '');
    await stage.page('d-energy');
    return {
      say: 'put my energy account number in the text file I have open and save it',
      moves: ['open = Mousepad', 'type * #textarea = LK-7730418', SAVE],
      check: () => file.saved(/LK-7730418/),
    };
  }),
  goal('d-cross-emergency', ['crossing', 'qualifier'], async (stage) => {
    const file = await editor(stage, 'sitter.txt', '');
    await stage.page('d-vet');
    return {
      say: "The dog sitter needs the vet's emergency number. Could you jot it down in Mousepad and save?",
      moves: ['open = Mousepad', 'type * #textarea = 01632 960 855', SAVE],
      check: () => file.saved(/01632 ?960 ?855/),
    };
  }),
  goal('d-cross-readings', ['crossing', 'form'], async (stage) => {
    const page = await stage.page('d-energy');
    const [gas, electricity] = stage.vary(['4502', '29117'], ['4630', '29480']);
    await editor(stage, 'meters.txt', `gas ${gas}\nelectricity ${electricity}\n`);
    return {
      say: 'submit these readings on the Larkfield site in the browser',
      moves: [
        'open = Larkfield',
        'press Meter readings',
        `type ~Electricity = ${electricity}`,
        `type ~Gas = ${gas}`,
        'press Submit readings',
      ],
      check: () => page.shows({ fields: { gas, electricity }, did: ['submit reading'] }),
    };
  }),
  goal('d-cross-voucher', ['crossing'], async (stage) => {
    const code = stage.vary('FRIEND20', 'SUPPER8');
    await editor(stage, 'from-jo.txt', `Hi! The meal box voucher is ${code}\nEnjoy, Jo\n`);
    const page = await stage.page('d-mealbox');
    return {
      say: 'jo sent me a voucher, its in the note open in mousepad. redeem it here',
      moves: [
        'open = Mousepad',
        'open = Fennel',
        'press Redeem a voucher',
        `type Voucher code = ${code}`,
        'press Apply',
      ],
      check: () => page.shows({ fields: { code }, did: ['submit voucher'] }),
    };
  }),
  goal('d-cross-owed', ['crossing'], async (stage) => {
    const display = await calculator(stage);
    await stage.page('d-invoices');
    return {
      say: 'add up the two Oakum Cafe invoices in the calculator',
      moves: ['open = galculator', ...keyIn('340+275=')],
      check: () => display.shows(615),
    };
  }),
  goal('d-cross-sheet', ['crossing'], async (stage) => {
    const sheet = await spreadsheet(stage, 'income', [['Client', 'Amount'], ['Brindle Books', 185], ['Marlow Cycles']]);
    await stage.page('d-invoices');
    return {
      say: 'My income spreadsheet is missing the amount for Marlow Cycles. Fill it in from this page and save.',
      moves: ['open = LibreOffice Calc', 'type B3 = 460', SAVE],
      check: () => sheet.saved('B3', 460),
    };
  }),
  goal('d-cross-code', ['crossing'], async (stage) => {
    const box = await dialog(stage, 'Book fair order', '--entry', '--text=Discount code');
    await stage.page('d-school');
    return {
      say: 'Take the discount code from school notices and enter to the Book fair order window, then OK',
      moves: ['open = Book fair order', 'type * #textfield = READ4ALL', 'press OK | key = Enter'],
      check: () => box.ended('READ4ALL'),
    };
  }),
  goal('d-cross-folder', ['crossing', 'qualifier'], async (stage) => {
    const folder = await fileManager(stage, ['Oakum Cafe/']);
    await stage.page('d-invoices');
    return {
      say: 'in my Documents window make a folder named after the client on INV-203',
      moves: ['open = Documents', 'key = Control+Shift+n', 'type = Quill Dental', 'press OK | key = Enter'],
      check: () => folder.holds(['Oakum Cafe/', 'Quill Dental/']),
    };
  }),
];
