// Model-written and model-labelled, without sight of the planner or its data.
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileManager } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('b-cross-chip', ['crossing'], async (stage) => {
    const page = await stage.page('b-vet');
    const file = await editor(stage, 'insurance.txt', 'Microchip number:\n');
    return {
      say: "Get Biscuit's microchip number from the vet's page, put it at the end of this note and save",
      moves: ['open = Willowbank', 'open = Mousepad', 'key = Control+End', 'type = 70418826', SAVE],
      check: async () => {
        file.saved(/^Microchip number:\s*70418826$/);
        await page.untouched();
      },
    };
  }),
  goal('b-cross-plate', ['crossing', 'form'], async (stage) => {
    await editor(stage, 'boiler.txt', 'Boiler engineer comes today\nNumber plate: YG70 MKE\n');
    const page = await stage.page('b-parking');
    return {
      say: 'register the boiler engineer as a visitor, the plate is in the note I have open in mousepad',
      moves: [
        'open = Mousepad',
        'open = Elmsford',
        'press Register a visitor #button',
        'type Number plate = YG70 MKE',
        'press Register #button',
      ],
      check: () => page.shows({ fields: { plate: 'YG70 MKE' }, did: ['submit visitor'] }),
    };
  }),
  goal('b-cross-account', ['crossing'], async (stage) => {
    const page = await stage.page('b-energy');
    const box = await dialog(stage, 'Direct debit', '--entry', '--text=Energy account number');
    return {
      say: 'this box wants my account number, its on the Brightwell page. fill it in and ok it',
      moves: ['open = Brightwell', 'open = Direct debit', 'type * #textfield = 58203917', 'press OK'],
      check: async () => {
        box.ended('58203917');
        await page.untouched();
      },
    };
  }),
  goal('b-cross-fee', ['crossing'], async (stage) => {
    const sums = await calculator(stage);
    const page = await stage.page('b-parking');
    return {
      say: "Divide the van's yearly fee by 4 in the calculator",
      moves: ['open = galculator', ...keyIn('140/4=')],
      check: async () => {
        await sums.shows(35);
        await page.untouched();
      },
    };
  }),
  goal('b-cross-gas', ['crossing', 'form'], async (stage) => {
    await spreadsheet(stage, 'meters', [
      ['Meter', 'Reading'],
      ['Water', 912],
      ['Gas', 4508],
    ]);
    const page = await stage.page('b-energy');
    return {
      say: 'Take the gas reading from my spreadsheet and submit it here. Only gas.',
      moves: [
        'open = meters.fods',
        'open = Brightwell',
        'press Meter readings',
        'type ~Gas #textfield = 4508',
        'press Submit reading',
      ],
      check: () => page.shows({ fields: { gas: '4508' }, did: ['submit reading'] }),
    };
  }),
  goal('b-cross-film', ['crossing', 'question'], async (stage) => {
    const page = await stage.page('b-cinema');
    await editor(stage, 'plans.txt', 'Babysitter arrives at six.\n');
    return {
      say: 'have a look at the cinema site, how long is Northbound?',
      moves: ['open = Lantern'],
      answer: '137',
      check: () => page.untouched(),
    };
  }),
  goal('b-cross-folder', ['crossing', 'already'], async (stage) => {
    const entries = ['Permits/', 'Photos/', 'lease.txt'];
    const folder = await fileManager(stage, entries);
    const page = await stage.page('b-parking');
    return {
      say: 'in the file manager, make sure Documents has a folder named Permits',
      moves: ['?open = Documents'],
      ending: 'already',
      check: async () => {
        folder.holds(entries);
        await page.untouched();
      },
    };
  }),
];
