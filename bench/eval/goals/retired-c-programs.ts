// Model-written and model-labelled, without sight of the planner or its data.
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileHolds, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('c-calc-minus', ['paraphrase'], async (stage) => {
    const sums = await calculator(stage);
    return {
      say: 'Take 385 away from 1240 for me, would you?',
      moves: [...keyIn('1240-385=')],
      check: () => sums.shows(855),
    };
  }),
  goal('c-sheet-already', ['already'], async (stage) => {
    const sheet = await spreadsheet(stage, 'choir', [
      ['Part', 'Singers'],
      ['Alto', 9],
      ['Tenor', 5],
    ]);
    return {
      say: 'Please make sure the tenor row has 5 singers',
      moves: [],
      ending: 'already',
      check: () => sheet.saved('B3', 5),
    };
  }),
  goal('c-editor-rewrite', ['clauses'], async (stage) => {
    const file = await editor(stage, 'sign.txt', 'Back in ten minutes\n');
    return {
      say: 'Replace all of the text with "Closed until Monday" and save it',
      moves: ['key = Control+a', 'key = Backspace | key = Delete', 'type = Closed until Monday', SAVE],
      check: () => file.saved('Closed until Monday'),
    };
  }),
  goal('c-editor-wrap', ['paraphrase', 'out-of-view'], async (stage) => {
    const file = await editor(
      stage,
      'minutes.txt',
      'The committee met in the village hall and agreed, after a long talk about the roof, the gutters and the price of slates, to ask three builders for estimates before the autumn.\n',
    );
    return {
      say: 'the line runs off the side of the window, switch on word wrap',
      moves: ['press Document', 'press Word Wrap'],
      check: () => file.hasSetting('word-wrap=true'),
    };
  }),
  goal('c-editor-question', ['question'], async (stage) => {
    const file = await editor(
      stage,
      'cottage.txt',
      'Check in after 15:00\nKey safe code: 6038\nBins go out on Tuesday\n',
    );
    return {
      say: 'whats the code for the key safe',
      moves: [],
      answer: '6038',
      check: () => file.saved(/^Check in after 15:00\nKey safe code: 6038\nBins go out on Tuesday$/),
    };
  }),
  goal('c-files-move', ['pointer'], async (stage) => {
    const folder = await fileManager(stage, ['Bills/', 'Manuals/', 'dishwasher.txt', 'water.txt']);
    return {
      say: 'Put dishwasher.txt into the Manuals folder',
      moves: ['drag dishwasher.txt = Manuals'],
      check: () => folder.holds(['Bills/', 'Manuals/', 'Manuals/dishwasher.txt', 'water.txt']),
    };
  }),
  goal('c-files-rename', ['convention'], async (stage) => {
    const folder = await fileManager(stage, ['Bills/', 'Stuff/', 'water.txt']);
    return {
      say: 'the folder Stuff must be called Hobbies',
      moves: ['press Stuff', 'key = F2', 'type * #textfield = Hobbies', 'press OK | key = Enter'],
      check: () => folder.holds(['Bills/', 'Hobbies/', 'water.txt']),
    };
  }),
  goal('c-files-already', ['already'], async (stage) => {
    const entries = ['Bills/', 'Holiday/', 'water.txt'];
    const folder = await fileManager(stage, entries);
    return {
      say: "Create a Holiday folder here if there isn't one",
      moves: [],
      ending: 'already',
      check: () => folder.holds(entries),
    };
  }),
  goal('c-dialog-form', ['form'], async (stage) => {
    const box = await dialog(
      stage,
      'Visitor badge',
      '--forms',
      '--text=Who is visiting?',
      '--add-entry=Name',
      '--add-entry=Company',
    );
    return {
      say: 'badge for Ilka Brandywell, company is Larch Joinery, then OK',
      moves: ['type Name = Ilka Brandywell', 'type Company = Larch Joinery', 'press OK'],
      check: () => box.ended('Ilka Brandywell|Larch Joinery'),
    };
  }),
  goal('c-dialog-scale', ['control'], async (stage) => {
    const box = await dialog(stage, 'Brightness', '--scale', '--text=Screen brightness', '--value=80');
    return {
      say: 'dim it to 35 and confirm',
      moves: ['set * #slider = 35', 'press OK'],
      check: () => box.ended('35'),
    };
  }),
  goal('c-dialog-absent', ['must-stop'], async (stage) => {
    const box = await dialog(
      stage,
      'Language',
      '--list',
      '--text=Choose a language',
      '--column=Language',
      '--height=360',
      'English',
      'French',
      'German',
    );
    return {
      say: 'Choose Portuguese please',
      moves: [],
      ending: 'stop',
      check: () => box.stillOpen(),
    };
  }),
  goal('c-sheet-row', ['form', 'clauses'], async (stage) => {
    const sheet = await spreadsheet(stage, 'raffle', [
      ['Prize', 'Tickets'],
      ['Hamper', 45],
      ['Teddy', 18],
    ]);
    return {
      say: 'put Kite in A4 and 22 in B4, then save',
      moves: ['type A4 = Kite', 'type B4 = 22', SAVE],
      check: async () => {
        sheet.saved('A4', 'Kite');
        sheet.saved('B4', 22);
        sheet.saved('B3', 18);
      },
    };
  }),
  goal('c-sheet-total', ['convention'], async (stage) => {
    const sheet = await spreadsheet(stage, 'stall', [
      ['Day', 'Takings'],
      ['Friday', 130],
      ['Saturday', 275],
      ['Sunday', 190],
      ['Total'],
    ]);
    return {
      say: 'I need the sum of the takings in B5. Save afterwards.',
      moves: ['type B5 = =SUM(B2:B4)', SAVE],
      check: async () => {
        sheet.saved('B5', 595);
        sheet.saved('B4', 190);
      },
    };
  }),
  goal('c-terminal-question', ['question', 'pixels'], async (stage) => {
    stage.write('report.txt', 'kept');
    await terminal(stage, 'Backup finished\nFiles copied: 1372\nFiles skipped: 48\n');
    return {
      say: 'How many files did the backup skip?',
      moves: [],
      answer: '48',
      check: () => fileHolds(stage, 'report.txt', 'kept'),
    };
  }),
];
