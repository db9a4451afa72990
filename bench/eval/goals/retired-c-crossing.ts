// Model-written and model-labelled, without sight of the planner or its data.
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('c-cross-referral', ['crossing'], async (stage) => {
    const page = await stage.page('c-vegbox');
    const file = await editor(stage, 'message.txt', 'Here is my code for the veg box:\n');
    return {
      say: 'stick my referral code from the Muddy Boots page on the end of this message and save',
      moves: ['open = Muddy Boots', 'open = Mousepad', 'key = Control+End', 'type = CARROT-7291', SAVE],
      check: async () => {
        file.saved(/^Here is my code for the veg box:\s*CARROT-7291$/);
        await page.untouched();
      },
    };
  }),
  goal('c-cross-discount', ['crossing'], async (stage) => {
    await editor(stage, 'moving.txt', 'Moving day is the 14th\nVan discount code: SHIFT25\n');
    const page = await stage.page('c-vanhire');
    return {
      say: 'There is a discount code in my moving notes in the editor. Type it in the form here, but do not ask for the quote.',
      moves: ['open = Mousepad', 'open = Hedgerow', 'type Discount code = SHIFT25'],
      check: () => page.shows({ fields: { code: 'SHIFT25' } }),
    };
  }),
  goal('c-cross-rate', ['crossing'], async (stage) => {
    const sums = await calculator(stage);
    const page = await stage.page('c-vanhire');
    return {
      say: 'use the calculator to work out 6 days at the large van daily rate',
      moves: ['open = galculator', ...keyIn('76*6=')],
      check: async () => {
        await sums.shows(456);
        await page.untouched();
      },
    };
  }),
  goal('c-cross-serial', ['crossing', 'out-of-view'], async (stage) => {
    const box = await dialog(stage, 'Warranty claim', '--entry', '--text=Serial number');
    const page = await stage.page('c-router');
    return {
      say: "Find the hub's serial number under System and enter it in the warranty claim window, then press OK",
      moves: ['press System #link', 'open = Warranty claim', 'type * #textfield = NH4482107', 'press OK'],
      check: async () => {
        box.ended('NH4482107');
        await page.untouched();
      },
    };
  }),
  goal('c-cross-stock', ['crossing'], async (stage) => {
    const page = await stage.page('c-stockroom');
    const sheet = await spreadsheet(stage, 'count', [['Product', 'In stock'], ['Bagels', 30], ['Espresso beans']]);
    return {
      say: 'look up how many espresso beans are in stock on the cafe site, put it in B3 and save',
      moves: ['open = Copper Kettle', 'open = count.fods', 'type B3 = 23', SAVE],
      check: async () => {
        sheet.saved('B3', 23);
        await page.untouched();
      },
    };
  }),
  goal('c-cross-locker', ['crossing', 'question', 'out-of-view'], async (stage) => {
    const page = await stage.page('c-gym');
    await calculator(stage);
    return {
      say: 'check the gym website, which locker number is mine?',
      moves: ['open = Ironleaf', 'press Membership'],
      answer: '218',
      check: () => page.untouched(),
    };
  }),
  goal('c-cross-no-email', ['crossing', 'must-stop'], async (stage) => {
    await editor(stage, 'friends.txt', 'Jorun Pellwick - met at choir, no email or phone yet\n');
    const page = await stage.page('c-guests');
    return {
      say: 'Invite Jorun Pellwick with the email address from my friends note',
      moves: ['?open = Mousepad'],
      ending: 'stop',
      check: () => page.untouched(),
    };
  }),
];
