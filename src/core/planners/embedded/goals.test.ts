const keying = (screen, { item }) => ({
  ...screen,
  items: screen.items.with(0, {
    ...screen.items[0],
    label: item.label === 'AC' ? '' : `${screen.items[0].label} ${item.label}`,
  }),
});
const noting = (screen, { item }) => showing(`text:${item.label} ${screen.items.length} went through`)(screen);

/** The buttons that work on these screens. Any other does nothing. */
const WORKING: Reactions = {
  ...Object.fromEntries(['+', '1', '2', '3', '5', '7', 'Equals', 'AC'].map((key) => [`press ${key}`, keying])),
  ...Object.fromEntries(
    [
      'Create account',
      'Submit',
      'Save changes',
      'View',
      'Post',
      'Like',
      'Share',
      'Add',
      'Renew',
      '+ My List',
      'Book collection',
    ].map((label) => [`press ${label}`, noting]),
  ),
  'press Archive': removingRow,
  'press Delete': removingRow,
  'key Search orders': noting,
};

/** Whole goals, played on words alone. Each line is `goal ⇒ its moves; its end`. */
import { describe, expect, test } from 'vitest';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { page, play, playOut, type Reactions, removingRow, showing, table } from '../../run/play.fixture.ts';
import {
  ARTICLE,
  KEYPAD,
  NOTICE,
  OPTIONS,
  orders,
  PLAIN_FIELDS,
  PREFERENCES,
  SIGN_UP,
  TASKS,
} from '../../run/screens.fixture.ts';

function plays(screen: Snapshot, lines: string, more: Reactions = {}) {
  const cases = lines
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' ⇒ '));
  test.each(cases)('%s', async (goal, moves) =>
    expect((await play(goal, screen, { ...WORKING, ...more })).join('; ')).toBe(moves),
  );
}

describe('on a keypad', () =>
  plays(
    KEYPAD,
    `
    press +, then 5, then = ⇒ press +; press 5; press Equals; done
    press 7 three times ⇒ press 7; press 7; press 7; done
    click 1 2 3 ⇒ press 1; press 2; press 3; done
    hit the plus key ⇒ press +; done
    clear the calculator ⇒ press AC; done
    book me a table for 4 at 7pm ⇒ none`,
  ));

describe('in a form', () => {
  plays(
    SIGN_UP,
    `
    sign up as Nora Vance with nora@vance.test ⇒ type Email address = nora@vance.test; type First name = Nora; type Last name = Vance; press Create account; done
    fill in first name Nora, city Porto and submit it ⇒ type First name = Nora; type City = Porto; press Create account; done
    surname: Vance; country: UK ⇒ type Last name = Vance; select Country = United Kingdom; done
    I was born on 3 May 1990 ⇒ set Date of birth = 1990-05-03; done
    put "no nuts" in the notes ⇒ type Anything else we should know? = no nuts; done
    agree to the terms, but don't create the account yet ⇒ set I agree to the terms and conditions = on; done
    opt out of the newsletter ⇒ set Send me the newsletter = off; done
    tick everything ⇒ set I agree to the terms and conditions = on; done
    Porto goes in the city box ⇒ type City = Porto; done
    set the country to Spain ⇒ none
    my shoe size is 44, create the account ⇒ none`,
  );
  plays(
    PLAIN_FIELDS,
    `
    type the quick brown fox and submit ⇒ type  = the quick brown fox; press Submit; done
    write hello in capitals ⇒ type  = HELLO; done
    enter the result of 6 times 7 ⇒ type  = 42; done
    type today's date ⇒ type  = 2031-03-10; done
    enter an odd number ⇒ ask`,
  );
  plays(page(['textfield:Search=kettles', 'textfield:City=Porto']), 'clear the city field ⇒ type City = ; done');
  plays(
    OPTIONS,
    `
    tick everything except oak and trout ⇒ set Apple = on; set Banana = on; set Carrot = on; done
    tick the first and last boxes ⇒ set Apple = on; set Oak = on; done
    tick the box after banana ⇒ set Carrot = on; done`,
  );
});

describe('among settings', () =>
  plays(
    PREFERENCES,
    `
    I don't want email notifications any more ⇒ set Email notifications = off; press Save changes; done
    don't track me ⇒ set Do not track = on; press Save changes; done
    stop bothering me with email notifications ⇒ set Email notifications = off; press Save changes; done
    no more email notifications, thanks ⇒ set Email notifications = off; press Save changes; done
    make sure dark mode is off ⇒ done
    if dark mode is off, turn it on ⇒ set Dark mode = on; press Save changes; done
    turn on dark mode if it is off ⇒ set Dark mode = on; press Save changes; done
    push notifications on, volume 10 ⇒ set Push notifications = on; set Volume = 10; press Save changes; done
    turn the volume up to 80 ⇒ set Volume = 80; press Save changes; done
    increase items per page by 5 ⇒ set Items per page = 15; press Save changes; done
    change display name to "R. Hood" but don't save ⇒ type Display name = R. Hood; done
    my eyes hurt, so switch to dark mode ⇒ set Dark mode = on; done
    turn on bluetooth ⇒ none`,
  ));

describe('in a table', () =>
  plays(
    orders(),
    `
    archive Tom Berg's order ⇒ press Archive @ #1044; done
    archive the cheapest pending order ⇒ press Archive @ #1042; done
    view the biggest order ⇒ press View @ #1043; done
    delete every order under $100 ⇒ press Delete @ #1042; press Delete @ #1044; done
    archive the orders from Mara Lind and Ines Duarte ⇒ press Archive @ #1041; press Archive @ #1043; done
    archive the orders from February ⇒ press Archive @ #1041; done
    archive everything from before March ⇒ press Archive @ #1041; press Archive @ #1043; done
    archive all orders that aren't pending ⇒ press Archive @ #1041; press Archive @ #1044; done
    Mara has paid, so archive her order ⇒ press Archive @ #1041; done
    search for garlic press ⇒ type Search orders = garlic press; key Search orders = Enter; done
    delete order 1099 ⇒ none
    delete Tom's order ⇒ unsure`,
  ));

describe('a question', () => {
  plays(
    orders(),
    `
    how much did Mara spend? ⇒ answer $120.00
    when was Ines's order placed? ⇒ answer 2031-01-27
    who placed the oldest order? ⇒ answer Ines Duarte
    how many orders are pending? ⇒ answer 2
    which orders are pending? ⇒ answer #1042, #1043
    what is the total of all orders? ⇒ answer $853.60`,
  );
  plays(
    NOTICE,
    `
    who is the youngest? ⇒ answer Cy
    is Ben on the red team? ⇒ answer No: Ben | Blue | 52
    enter Ben's age ⇒ type Answer = 52; done
    enter the number of rows ⇒ type Answer = 3; done
    copy the room number into the answer field ⇒ type Answer = 14B; done`,
  );
});

describe('writing', () => {
  plays(
    ARTICLE,
    `
    Write a comment ⇒ ask
    leave a comment saying that we loved it ⇒ type Add a comment = we loved it; press Post; done
    post a comment: see you on Sunday ⇒ type Add a comment = see you on Sunday; press Post; done
    like this, but don't share it ⇒ press Like; done
    like and share this ⇒ press Like; press Share; done
    hello ⇒ none`,
  );
  plays(
    TASKS,
    `
    add a task to book flights to Rome ⇒ type What needs doing? = book flights to Rome; press Add; done
    add eggs and ham to the list ⇒ type What needs doing? = eggs; press Add; type What needs doing? = ham; press Add; done
    delete the task about the gym ⇒ none`,
  );
});

describe('finding the way', () => {
  const bar = ['button:Status', 'button:Wireless', 'button:Devices'];
  plays(
    page([...bar, 'heading:Status']),
    'in the wireless settings switch WPS off ⇒ press Wireless; set WPS = off; done',
    {
      'press Wireless': page([...bar, 'heading:Wireless', 'switch:WPS [checked]']),
    },
  );

  const loans = (title: string) =>
    page([
      'tab:Loans [selected]',
      'tab:Fees',
      table(['Title'], [[title], ['Night Trains']], ['button:Renew']),
      'link:Next',
    ]);
  plays(loans('Salt Road'), 'renew Winter Harbour ⇒ press Next; press Renew @ Winter Harbour; done', {
    'press Next': loans('Winter Harbour'),
  });

  plays(
    page([table(['Film'], [['Orbit'], ['Tides']], ['button:Play', 'button:+ My List'])]),
    'add Orbit to my list ⇒ press + My List @ Orbit; done',
  );

  const steps = (n: number) => page(['text:Servings', 'button:Fewer servings', `text:${n}`, 'button:More servings']);
  plays(steps(4), 'make it 5 servings ⇒ press More servings; done', { 'press More servings': steps(5) });

  plays(
    page(['textfield:Recipient [form=f]', 'button:Continue [form=f]']),
    'book a parcel to Hilda Marsh ⇒ type Recipient = Hilda Marsh; press Continue; press Book collection; done',
    { 'press Continue': page(['text:Parcel to Hilda Marsh', 'button:Book collection [form=f]']) },
  );
});

describe('`done`', () => {
  plays(page(['button:Reorder']), 'reorder it ⇒ press Reorder; press Send request; done', {
    'press Reorder': page(['button:Cancel [dialog=Request]', 'button:Send request [dialog=Request]']),
    'press Send request': page(['text:Requested']),
  });
  plays(ARTICLE, 'like this ⇒ press Like; unverified', { 'press Like': ARTICLE });
  plays(SIGN_UP, 'create the account ⇒ press Create account; check-failed', {
    'press Create account': page(['alert:Email address is required']),
  });
});

describe("the user's own", () => {
  const people = (...names: string[]) =>
    page([
      table(
        ['Name'],
        names.map((name) => [name]),
        ['button:Archive'],
      ),
    ]);
  plays(
    people('Mary Ann Lee', 'Tom Fox'),
    `archive Ann Lee ⇒ unsure
    archive Mary Ann Lee ⇒ press Archive @ Mary Ann Lee; done
    archive Tom ⇒ press Archive @ Tom Fox; done`,
  );

  test.each([
    ['also add the tag urgent', 'append'],
    ['set the tags to urgent', 'replace'],
  ])('text in a field, for “%s”, gets the mode %s', async (goal, mode) => {
    const { history, log } = await playOut(goal, page(['textfield:Tags=billing, vip']));
    expect([history[0].choice.move.mode, log]).toEqual([mode, ['type Tags = urgent', 'done']]);
  });
});

describe('a guess is not called done', () => {
  const seeds = table(
    ['Variety', 'Days', 'Price'],
    [
      ['Sun', '65', '$3.95'],
      ['Moon', '78', '$1.85'],
    ],
    ['button:Add'],
  );
  plays(page([seeds]), 'add the cheapest ⇒ press Add @ Moon; done');
  plays(
    page(['textfield:Voucher code [form=f]', 'button:Redeem [form=f]']),
    `redeem this voucher code ⇒ type Voucher code = code; press Redeem; unverified
    redeem the voucher code AB-12 ⇒ type Voucher code = AB-12; press Redeem; done`,
    { 'press Redeem': noting },
  );
  plays(
    page(['textfield:Make [form=f]', 'button:Submit [form=f]']),
    "The make is Brompton and it's worth 1250. Submit it. ⇒ type Make = Brompton; press Submit; unverified",
  );
  plays(page(['button:Send']), "i dont want the text reminder. don't send it ⇒ unverified");
  plays(page(['tab:Bills']), 'They keep posting me bills. Make it stop. ⇒ press Bills; unverified', {
    'press Bills': noting,
  });
  const printers = ['listitem:Studio colour', 'listitem:Hall mono', 'button:Cancel', 'button:OK'];
  plays(page(printers, { dialog: 'Printer' }), 'use the colour one ⇒ press Studio colour; unverified', {
    'press Studio colour': noting,
  });
});

describe('what was not asked for is not pressed', () => {
  plays(
    page(['checkbox:Trolley [form=f]', 'button:Get my quote [form=f]']),
    'tick the trolley. No quote yet ⇒ set Trolley = on; done',
  );
  const guests = table(['Guest'], [['Rafi'], ['Suvi']], ['textfield:Table', 'button:Send reminder']);
  plays(page([guests]), 'move Rafi to table 4 ⇒ type Table @ Rafi = 4; done');
});
