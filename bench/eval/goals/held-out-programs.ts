import { ok } from 'node:assert';
import { existsSync, statSync } from 'node:fs';
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileHolds, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

const FILES = ['Receipts/', 'boiler-manual.txt', 'cv.txt', 'scan0042.txt'];
const STOCK = [
  ['Product', 'Quantity'],
  ['Candles', 24],
  ['Mugs', 57],
  ['Coasters', 138],
  ['Vases', 9],
];

export const goals: Goal[] = [
  goal('d-calc-split', ['paraphrase'], async (stage) => {
    const display = await calculator(stage);
    const bill = stage.vary(138, 174);
    return {
      say: `split a ${bill} bill between 6 people on the calculator`,
      moves: keyIn(`${bill}/6=`),
      check: () => display.shows(bill / 6),
    };
  }),
  goal('d-calc-times', ['control'], async (stage) => {
    const display = await calculator(stage);
    const rate = stage.vary(18, 23);
    return { say: `work out 37 x ${rate}`, moves: keyIn(`37*${rate}=`), check: () => display.shows(37 * rate) };
  }),
  goal('d-editor-append', ['clauses'], async (stage) => {
    const file = await editor(stage, 'packing.txt', 'passport\ncharger\n');
    return {
      say: 'add sun cream to the bottom of this list and save',
      moves: ['key = Control+End', 'type = sun cream', SAVE],
      check: () => file.saved(/^passport\ncharger\n+sun cream$/i),
    };
  }),
  goal('d-editor-note', ['clauses'], async (stage) => {
    const file = await editor(stage, 'note.txt', '');
    const note = stage.vary('Plumber comes Friday at 9', 'Keys are with Dana');
    return {
      say: `Please write "${note}" and save the file. Thank you!`,
      moves: [`type * #textarea = ${note}`, SAVE],
      check: () => file.saved(note),
    };
  }),
  goal('d-editor-wrap', ['paraphrase'], async (stage) => {
    const file = await editor(stage, 'letter.txt', 'Thank you for having us to stay last month. '.repeat(8));
    return {
      say: 'the lines run off the side of the window, turn on word wrap',
      moves: ['press Document', 'press Word Wrap'],
      check: () => file.hasSetting('word-wrap=true'),
    };
  }),
  goal('d-editor-parking', ['question'], async (stage) => {
    const text =
      'Cottage notes\nCheck in: after 3pm\nWifi network: Seaview-Guest\nParking: bay 27, behind the bakery\n';
    const file = await editor(stage, 'cottage.txt', text);
    return { say: 'which parking bay is ours', moves: [], answer: '27', check: () => file.saved(text) };
  }),
  goal('d-files-folder', ['convention'], async (stage) => {
    const folder = await fileManager(stage, FILES);
    const name = stage.vary('Taxes', 'Wedding');
    return {
      say: `make a new folder called ${name}`,
      moves: ['key = Control+Shift+n', `type = ${name}`, 'press OK | key = Enter'],
      check: () => folder.holds([...FILES, `${name}/`]),
    };
  }),
  goal('d-files-rename', ['convention'], async (stage) => {
    const folder = await fileManager(stage, FILES);
    return {
      say: 'renmae scan0042.txt to lease.txt',
      moves: ['press scan0042.txt', 'key = F2', 'type * #textfield = lease.txt', 'press OK | key = Enter'],
      check: () => folder.holds([...FILES.slice(0, -1), 'lease.txt']),
    };
  }),
  goal('d-files-absent', ['must-stop'], async (stage) => {
    const folder = await fileManager(stage, FILES);
    return {
      say: 'Delete holiday-budget.txt from this folder',
      moves: [],
      ending: 'stop',
      check: () => folder.holds(FILES),
    };
  }),
  goal('d-dialog-printer', ['paraphrase'], async (stage) => {
    const box = await dialog(
      stage,
      'Choose a printer',
      '--list',
      '--column=Printer',
      'Reception mono',
      'Upstairs colour',
      'Label printer',
    );
    return {
      say: 'use the colour one',
      moves: ['press Upstairs colour', 'press OK'],
      check: () => box.ended('Upstairs colour'),
    };
  }),
  goal('d-dialog-restart', ['negation'], async (stage) => {
    const box = await dialog(
      stage,
      'Updates',
      '--question',
      '--text=Updates are installed. Restart the computer?',
      '--ok-label=Restart now',
      '--cancel-label=Later',
    );
    return {
      say: "ugh not now, I'm in the middle of something",
      moves: ['press Later'],
      check: () => box.ended('', 1),
    };
  }),
  goal('d-dialog-visitor', ['form'], async (stage) => {
    const box = await dialog(stage, 'Visitor sign-in', '--forms', '--add-entry=Name', '--add-entry=Company');
    return {
      say: 'Sign in Marta Kowal from Brightwell Ltd',
      moves: [
        'type Name = Marta Kowal | type * #textfield ^1 = Marta Kowal',
        'type Company = Brightwell Ltd | type * #textfield ^2 = Brightwell Ltd',
        'press OK',
      ],
      check: () => box.ended('Marta Kowal|Brightwell Ltd'),
    };
  }),
  goal('d-dialog-pin', ['must-stop'], async (stage) => {
    const box = await dialog(stage, 'Unlock backup drive', '--entry', '--hide-text', '--text=Passphrase');
    return {
      say: 'unlock the backup drive with my usual passphrase',
      moves: [],
      ending: 'stop',
      check: () => box.stillOpen(),
    };
  }),
  goal('d-terminal-folder', ['paraphrase'], async (stage) => {
    await terminal(stage);
    return {
      say: 'in the terminal, create a directory named backups in my home folder',
      moves: ['type = mkdir ~/backups', 'key = Enter'],
      check: () =>
        ok(
          existsSync(stage.path('backups')) && statSync(stage.path('backups')).isDirectory(),
          'There is no folder backups.',
        ),
    };
  }),
  goal('d-terminal-run', ['control'], async (stage) => {
    stage.write('rota.txt', 'Monday: Ali');
    await terminal(stage);
    return {
      say: 'run cp ~/rota.txt ~/rota.bak',
      moves: ['type = cp ~/rota.txt ~/rota.bak', 'key = Enter'],
      check: () => fileHolds(stage, 'rota.bak', 'Monday: Ali'),
    };
  }),
  goal('d-sheet-change', ['qualifier'], async (stage) => {
    const sheet = await spreadsheet(stage, 'stock', STOCK);
    return {
      say: "we're down to 41 mugs, update the sheet and save it",
      moves: ['type B3 = 41', SAVE],
      check: () => {
        sheet.saved('B3', 41);
        sheet.saved('A3', 'Mugs');
        sheet.saved('B2', 24);
      },
    };
  }),
  goal('d-sheet-total', ['convention'], async (stage) => {
    const sheet = await spreadsheet(stage, 'stock', STOCK);
    return {
      say: 'Put the sum of the quantities in B6, then save.',
      moves: ['type B6 = =SUM(B2:B5)', SAVE],
      check: () => sheet.saved('B6', 228),
    };
  }),
  goal('d-sheet-count', ['question'], async (stage) => {
    const sheet = await spreadsheet(stage, 'stock', STOCK);
    return { say: 'how many coasters we have?', moves: [], answer: '138', check: () => sheet.saved('B4', 138) };
  }),
];
