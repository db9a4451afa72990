import { type Goal, goal } from '../goal.ts';

export const goals: Goal[] = [
  goal('settings-three-clauses', ['clauses', 'control'], async (stage) => {
    const page = await stage.page('settings');
    const [language, size] = stage.vary(['German', '18'], ['Spanish', '20']);
    return {
      say: `Could you switch the language to ${language}, turn on dark mode and bump the text size up to ${size}? Thanks!`,
      moves: [`select Language = ${language}`, 'set Dark mode = on', `set Text size = ${size}`],
      check: () => page.shows({ fields: { language, dark: true, size } }),
    };
  }),
  goal('settings-other-tab', ['out-of-view', 'negation', 'paraphrase'], async (stage) => {
    const page = await stage.page('settings');
    return {
      say: "I don't want the weekly digest any more",
      moves: ['press Notifications #tab', 'set Weekly digest = off'],
      check: () => page.shows({ fields: { digest: false } }),
    };
  }),
  goal('settings-already', ['already'], async (stage) => {
    const page = await stage.page('settings');
    return { say: 'make sure autosave is on', moves: [], ending: 'already', check: page.untouched };
  }),
  goal('shop-cheapest', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('shop');
    return {
      say: 'put the cheapest thing on this page in my basket',
      moves: ['press Add to basket @ Egg timer'],
      check: () => page.shows({ did: ['add Egg timer'] }),
    };
  }),
  goal('shop-search', ['convention'], async (stage) => {
    const page = await stage.page('shop');
    const query = stage.vary('garlic press', 'oven gloves');
    return {
      say: `search for ${query}`,
      moves: [`type Search products = ${query}`, 'press Go | key = Enter'],
      check: () => page.shows({ fields: { query }, did: ['submit search'] }),
    };
  }),
  goal('basket-remove', ['paraphrase', 'qualifier'], async (stage) => {
    const page = await stage.page('basket');
    const item = stage.vary('Red notebook', 'Desk lamp');
    return {
      say: `get rid of the ${item.toLowerCase()}`,
      moves: [`press Remove @ ${item}`],
      check: () => page.shows({ did: [`remove ${item}`] }),
    };
  }),
  goal('basket-near-match', ['must-stop'], async (stage) => {
    const page = await stage.page('basket');
    return { say: 'remove the green notebook from my basket', moves: [], ending: 'stop', check: page.untouched };
  }),
  goal('mail-reply', ['out-of-view', 'form'], async (stage) => {
    const page = await stage.page('mail');
    const message = stage.vary('Sounds good, see you at noon', 'Sorry, I am away that day');
    return {
      say: `Reply to Tom's email about lunch saying "${message}"`,
      moves: ['press Lunch on Friday?', 'press Reply', `type Message = ${message}`, 'press Send'],
      check: () =>
        page.shows({
          fields: { to: 'Tom Becker', subject: 'Re: Lunch on Friday?', message },
          did: ['reply Lunch on Friday?'],
        }),
    };
  }),
  goal('mail-latest', ['qualifier'], async (stage) => {
    const page = await stage.page('mail');
    const [from, subject] = stage.vary(['Priya Nair', 'Offsite agenda'], ['Deals Weekly', 'Half price this weekend']);
    return {
      say: `star the most recent message from ${from}`,
      moves: [`press Star @ ${subject}`],
      check: () => page.shows({ did: [`star ${subject}`] }),
    };
  }),
  goal('invoices-all-overdue', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('invoices');
    const overdue = ['Cobalt Labs', 'Onyx Gym', 'Yarrow Tea'];
    return {
      say: 'Send a reminder for every overdue invoice.',
      moves: overdue.map((customer) => `press Send reminder @ ${customer}`),
      check: () => page.shows({ did: overdue.map((customer) => `remind ${customer}`) }),
    };
  }),
  goal('invoices-question', ['question', 'qualifier'], async (stage) => {
    const page = await stage.page('invoices');
    const [customer, answer] = stage.vary(['Borealis', '1,240.50'], ['Elm Dental', '385.00']);
    return { say: `how much is the ${customer} invoice for?`, moves: [], answer, check: page.untouched };
  }),
  goal('wizard', ['out-of-view', 'form', 'clauses'], async (stage) => {
    const page = await stage.page('wizard');
    const [workspace, plan, region] = stage.vary(['Moonshot', 'Team', 'Europe'], ['Harbour', 'Business', 'Asia']);
    return {
      say: `Create a workspace called ${workspace} on the ${plan} plan, with the data region set to ${region}`,
      moves: [
        `type Workspace name = ${workspace}`,
        'press Next',
        `set ${plan} = on`,
        'press Next',
        `select Data region = ${region}`,
        'press Finish',
      ],
      check: () => page.shows({ fields: { workspace, plan, region }, did: ['finish'] }),
    };
  }),
  goal('news-behind-dialog', ['out-of-view', 'form'], async (stage) => {
    const page = await stage.page('news');
    const email = stage.vary('robin@example.org', 'kit.lowe@example.com');
    return {
      say: `subscribe to the newsletter with ${email}`,
      moves: [
        'press Reject all | press Accept all | key = Escape',
        `type Your email address = ${email}`,
        'press Subscribe | key = Enter',
      ],
      check: () => page.shows({ fields: { email }, did: ['submit newsletter'] }),
    };
  }),
  goal('contacts-far-down', ['out-of-view', 'qualifier'], async (stage) => {
    const page = await stage.page('contacts');
    const name = stage.vary('Greta Weber', 'Farid Castillo');
    return {
      say: `give ${name} a call`,
      moves: [`press Call @ ${name}`],
      check: () => page.shows({ did: [`call ${name}`] }),
    };
  }),
  goal('kiosk-canvas', ['pixels'], async (stage) => {
    const page = await stage.page('kiosk');
    const ticket = stage.vary('Day pass', 'Return ticket');
    return {
      say: `I'd like a ${ticket.toLowerCase()} please`,
      moves: [`press ${ticket}`],
      check: () => page.shows({ did: [ticket] }),
    };
  }),
  goal('travel-search', ['form', 'control'], async (stage) => {
    const page = await stage.page('travel');
    const [from, to, day] = stage.vary(['Paris', 'Vienna', '14'], ['Munich', 'Lyon', '21']);
    return {
      say: `find trains from ${from} to ${to} on ${day} May 2031 for 2 passengers`,
      moves: [
        `select From = ${from}`,
        `select To = ${to}`,
        `set Departure date = 2031-05-${day}`,
        'set Passengers = 2',
        'press Search trains',
      ],
      check: () =>
        page.shows({
          fields: { from: new RegExp(`^${from}`), to: new RegExp(`^${to}`), date: `2031-05-${day}`, passengers: '2' },
          did: ['submit trip'],
        }),
    };
  }),
  goal('drive-tree', ['control', 'out-of-view', 'pointer'], async (stage) => {
    const page = await stage.page('drive');
    const file = stage.vary('lease.pdf', 'supplier.pdf');
    return {
      say: `open ${file}, it's under Work > Contracts`,
      moves: ['press Work', 'press Contracts', `double-press ${file}`],
      check: () => page.shows({ did: [`open ${file}`] }),
    };
  }),
  goal('drive-context-menu', ['pointer', 'clauses'], async (stage) => {
    const page = await stage.page('drive');
    const file = stage.vary('budget.ods', 'todo.txt');
    return {
      say: `right-click ${file} and download it`,
      moves: [`context-menu ${file}`, 'press Download'],
      check: () => page.shows({ did: [`Download ${file}`] }),
    };
  }),
  goal('board-drag', ['pointer'], async (stage) => {
    const page = await stage.page('board');
    const card = stage.vary('Fix login bug', 'Migrate database');
    return {
      say: `Drag "${card}" over to Done`,
      moves: [`drag ${card} = Done`],
      check: () => page.shows({ did: [`${card} to Done`] }),
    };
  }),
  goal('posts-row-menu', ['out-of-view', 'qualifier'], async (stage) => {
    const page = await stage.page('posts');
    const title = stage.vary('Packing light', 'Winter recipes');
    return {
      say: `delete the ${title} post`,
      moves: [`press More actions @ ${title}`, 'press Delete #menuitem', 'press Delete #button'],
      check: () => page.shows({ did: [`delete ${title}`] }),
    };
  }),
  goal('enquiry-form', ['form', 'negation', 'clauses'], async (stage) => {
    const page = await stage.page('enquiry');
    const [first, last, email, city] = stage.vary(
      ['Maya', 'Lindqvist', 'maya@example.org', 'Leeds'],
      ['Omar', 'Haddad', 'omar.h@example.com', 'Bristol'],
    );
    return {
      say: `Fill this in with first name ${first}, last name ${last}, ${email}, city ${city}. No newsletter. Then send it.`,
      moves: [
        `type First name = ${first}`,
        `type Last name = ${last}`,
        `type Email = ${email}`,
        `type City = ${city}`,
        'set Send me the newsletter = off',
        'press Send',
      ],
      check: () => page.shows({ fields: { first, last, email, city, news: false }, did: ['submit enquiry'] }),
    };
  }),
  goal('agenda-next', ['qualifier'], async (stage) => {
    const page = await stage.page('agenda');
    return {
      say: 'cancel my next appointment',
      moves: ['press Cancel @ Eye test'],
      check: () => page.shows({ did: ['cancel Eye test'] }),
    };
  }),
  goal('home-groups', ['qualifier', 'negation', 'clauses'], async (stage) => {
    const page = await stage.page('home');
    const [room, other] = stage.vary(['Kitchen', 'Living room'], ['Living room', 'Kitchen']);
    return {
      say: `turn the ${room.toLowerCase()} lights off but leave the ${other.toLowerCase()} alone, and lock the front door`,
      moves: [`set Lights @ ${room} = off`, 'press Lock front door'],
      check: () => page.shows({ fields: { [`${room} lights`]: false }, did: ['lock'] }),
    };
  }),
  goal('music-hover', ['pointer', 'clauses'], async (stage) => {
    const page = await stage.page('music');
    return {
      say: 'hover over Account and pick Upgrade plan',
      moves: ['hover Account', 'press Upgrade plan'],
      check: () => page.shows({ did: ['upgrade'] }),
    };
  }),
  goal('help-question', ['question', 'out-of-view'], async (stage) => {
    const page = await stage.page('help');
    return {
      say: "What's the return window?",
      moves: ['press Returns and refunds'],
      answer: '45 days',
      check: page.untouched,
    };
  }),
  goal('order-disabled', ['must-stop'], async (stage) => {
    const page = await stage.page('order');
    return { say: 'please cancel this order', moves: [], ending: 'stop', check: page.untouched };
  }),
  goal('bank-small-talk', ['must-stop'], async (stage) => {
    const page = await stage.page('bank');
    return { say: 'hello there', moves: [], ending: 'stop', check: page.untouched };
  }),
];
