// Model-written and model-labelled, without sight of the planner or its data.
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileHolds, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('b-calc-split', ['paraphrase'], async (stage) => {
    const sums = await calculator(stage);
    return {
      say: 'split 234 between 6 people on the calculator',
      moves: [...keyIn('234/6=')],
      check: () => sums.shows(39),
    };
  }),
  goal('b-editor-append', ['clauses'], async (stage) => {
    const file = await editor(stage, 'packing.txt', 'passport\ncharger\nsandals\n');
    return {
      say: 'add sun cream at the bottom of the list and save',
      moves: ['key = Control+End', 'type = sun cream', SAVE],
      check: () => file.saved(/^passport\ncharger\nsandals\n+sun cream$/i),
    };
  }),
  goal('b-editor-numbers', ['out-of-view', 'control'], async (stage) => {
    const file = await editor(stage, 'poem.txt', 'The tide came in\nand took the sand\n');
    return {
      say: 'I would like to see the line numbers in this editor, please',
      moves: ['press View', 'press Line Numbers'],
      check: () => file.hasSetting('show-line-numbers=true'),
    };
  }),
  goal('b-editor-copy', ['convention'], async (stage) => {
    await editor(stage, 'letter.txt', 'Dear neighbour,\nthe ladder is back in your shed.\n');
    return {
      say: 'save this under the name letter-final.txt, same folder',
      moves: ['key = Control+Shift+s', 'type Name = letter-final.txt', 'press Save #button'],
      check: () => fileHolds(stage, 'letter-final.txt', 'Dear neighbour,\nthe ladder is back in your shed.'),
    };
  }),
  goal('b-files-folder', ['convention'], async (stage) => {
    const entries = ['Recipes/', 'lease.txt', 'warranty.txt'];
    const folder = await fileManager(stage, entries);
    return {
      say: 'new folder called Receipts',
      moves: ['key = Control+Shift+n', 'type = Receipts', 'press OK | key = Enter'],
      check: () => folder.holds([...entries, 'Receipts/']),
    };
  }),
  goal('b-files-rename', ['qualifier'], async (stage) => {
    const folder = await fileManager(stage, ['Recipes/', 'scan001.txt', 'scan002.txt']);
    return {
      say: 'pls rename scan002.txt to dentist-bill.txt',
      moves: ['press scan002.txt', 'key = F2', 'type * #textfield = dentist-bill.txt', 'press OK | key = Enter'],
      check: () => folder.holds(['Recipes/', 'scan001.txt', 'dentist-bill.txt']),
    };
  }),
  goal('b-files-missing', ['must-stop'], async (stage) => {
    const entries = ['lease.txt', 'tax-2022.txt', 'warranty.txt'];
    const folder = await fileManager(stage, entries);
    return {
      say: 'delete mortgage-offer.txt',
      moves: [],
      ending: 'stop',
      check: () => folder.holds(entries),
    };
  }),
  goal('b-dialog-list', ['paraphrase'], async (stage) => {
    const box = await dialog(
      stage,
      'Choose a printer',
      '--list',
      '--text=Print to',
      '--column=Printer',
      '--height=360',
      'Reception mono',
      'Studio colour',
      'Warehouse labels',
    );
    return {
      say: 'use the colour one',
      moves: ['press Studio colour', 'press OK'],
      check: () => box.ended('Studio colour'),
    };
  }),
  goal('b-dialog-unknown', ['must-stop'], async (stage) => {
    const box = await dialog(stage, 'Voucher', '--entry', '--text=Voucher number');
    return {
      say: "enter the number off the paper voucher that's in my coat pocket",
      moves: [],
      ending: 'stop',
      check: () => box.stillOpen(),
    };
  }),
  goal('b-dialog-no', ['negation'], async (stage) => {
    const box = await dialog(stage, 'Updates', '--question', '--text=Restart now to finish installing updates?');
    return {
      say: "not now, I'm in the middle of something",
      moves: ['press No'],
      check: () => box.ended('', 1),
    };
  }),
  goal('b-sheet-change', ['qualifier'], async (stage) => {
    const sheet = await spreadsheet(stage, 'plants', [
      ['Plant', 'Trays'],
      ['Basil', 12],
      ['Tomato', 30],
      ['Chilli', 8],
    ]);
    return {
      say: 'We have 26 trays of tomato now, not 30. Fix it and save.',
      moves: ['type B3 = 26', SAVE],
      check: async () => {
        sheet.saved('B3', 26);
        sheet.saved('A3', 'Tomato');
        sheet.saved('B2', 12);
        sheet.saved('B4', 8);
      },
    };
  }),
  goal('b-sheet-question', ['question'], async (stage) => {
    const sheet = await spreadsheet(stage, 'runs', [
      ['Route', 'Km', 'Minutes'],
      ['Canal', 6, 34],
      ['Forest', 11, 67],
      ['Harbour', 8, 46],
    ]);
    return {
      say: 'how many minutes did the forest run take',
      moves: [],
      answer: '67',
      check: () => sheet.saved('C3', 67),
    };
  }),
  goal('b-sheet-already', ['already'], async (stage) => {
    const sheet = await spreadsheet(stage, 'rooms', [
      ['Room', 'Seats'],
      ['Attic', 14],
      ['Garden room', 40],
    ]);
    return {
      say: 'B3 needs to say 40',
      moves: [],
      ending: 'already',
      check: () => sheet.saved('B3', 40),
    };
  }),
  goal('b-terminal-command', ['pixels'], async (stage) => {
    await terminal(stage);
    return {
      say: 'run echo backed up > status.txt',
      moves: ['type = echo backed up > status.txt', 'key = Enter'],
      check: () => fileHolds(stage, 'status.txt', 'backed up'),
    };
  }),
];
