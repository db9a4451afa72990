/** Never tuned on: do not read this file while working on the decider. */
import { type Goal, goal } from '../goal.ts';

export const goals: Goal[] = [
  goal('a-page-01', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-seeds');
    const [crop, variety] = stage.vary(['tomato', 'Moneymaker'], ['lettuce', 'Little Gem']);
    return {
      say: `Add the cheapest ${crop} seeds to my basket`,
      moves: [`press Add to basket @ ${variety}`],
      check: () => page.shows({ did: [`add ${variety}`] }),
    };
  }),
  goal('a-page-02', ['form', 'out-of-view', 'control'], async (stage) => {
    const page = await stage.page('a-seeds');
    const [email, region] = stage.vary(['hal@example.org', 'Wales'], ['ivy@example.com', 'Scotland']);
    return {
      say: `sign me up for the sowing reminders with ${email}, I'm in ${region}`,
      moves: [`type Email address = ${email}`, `select Region = ${region}`, 'press Sign up'],
      check: () => page.shows({ fields: { email, region }, did: ['submit reminders'] }),
    };
  }),
  goal('a-page-03', ['question', 'qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-seeds');
    const [most, answer] = stage.vary(['fewest', 'French Breakfast'], ['most', 'Musselburgh']);
    return { say: `Which variety takes the ${most} days to harvest?`, moves: [], answer, check: page.untouched };
  }),
  goal('a-page-04', ['form', 'control', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-school');
    const [day, reason] = stage.vary(['17', 'Dentist'], ['24', 'Funeral']);
    return {
      say: `Report an absence for ${day} March 2031, reason is ${reason.toLowerCase()}`,
      moves: ['press Absence #tab', `set Date = 2031-03-${day}`, `select Reason = ${reason}`, 'press Report absence'],
      check: () => page.shows({ fields: { day: `2031-03-${day}`, reason }, did: ['submit away'] }),
    };
  }),
  goal('a-page-05', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-school');
    return {
      say: 'give consent for the next trip coming up',
      moves: ['press Trips #tab', 'press Give consent @ City farm'],
      check: () => page.shows({ did: ['consent City farm'] }),
    };
  }),
  goal('a-page-06', ['question', 'out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('a-school');
    const [say, answer] = stage.vary(
      ['how much dinner money has she got left?', '14.20'],
      ['what does one meal cost?', '2.65'],
    );
    return { say, moves: ['press Meals #tab'], answer, check: page.untouched };
  }),
  goal('a-page-07', ['already', 'clauses', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-school');
    const need = stage.vary('dairy', 'vegetarian');
    const label = stage.vary('Dairy free', 'Vegetarian');
    return {
      say: `Under meals, make sure nut free is ticked and tick ${label.toLowerCase()} as well please`,
      moves: ['press Meals #tab', `set ${label} = on`],
      check: () => page.shows({ fields: { [need]: true } }),
    };
  }),
  goal('a-page-08', ['form', 'out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('a-cover');
    const [make, worth] = stage.vary(['Brompton', '1250'], ['Raleigh', '480']);
    return {
      say: `I'd like a quote for my bike. The make is ${make} and it's worth ${worth}.`,
      moves: [
        `type Make = ${make}`,
        `type ~Value #textfield = ${worth}`,
        'press Next',
        'press Next',
        'press Get my quote',
      ],
      check: () => page.shows({ fields: { make, worth }, did: ['quote'] }),
    };
  }),
  goal('a-page-09', ['form', 'negation', 'clauses', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-cover');
    const [make, worth] = stage.vary(['Trek', '900'], ['Giant', '650']);
    return {
      say: `value ${worth}, make ${make}, no legal expenses, then get the quote`,
      moves: [
        `type Make = ${make}`,
        `type ~Value #textfield = ${worth}`,
        'press Next',
        'set Legal expenses = off',
        'press Next',
        'press Get my quote',
      ],
      check: () => page.shows({ fields: { make, worth, legal: false }, did: ['quote'] }),
    };
  }),
  goal('a-page-10', ['out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('a-cinema', '#club');
    const film = stage.vary('Small Hours', 'Iron Meadow');
    return {
      say: `put ${film} on my watchlist`,
      moves: ['press Maybe later', `press Add to watchlist @ ${film}`],
      check: () => page.shows({ did: [`watch ${film}`] }),
    };
  }),
  goal('a-page-11', ['form', 'qualifier'], async (stage) => {
    const page = await stage.page('a-cinema');
    const [time, adults, children] = stage.vary(['18:20', '2', '3'], ['16:00', '3', '1']);
    return {
      say: `Can you reserve seats for Otter Island at ${time}? ${adults} adults and ${children} children`,
      moves: [`press ${time}`, `set Adults = ${adults}`, `set Children = ${children}`, 'press Reserve seats'],
      check: () => page.shows({ fields: { adults, children }, did: [`reserve Otter Island ${time}`] }),
    };
  }),
  goal('a-page-12', ['control'], async (stage) => {
    const page = await stage.page('a-cinema');
    const town = stage.vary('Newport', 'Stamford');
    return {
      say: `change my cinema to ${town}`,
      moves: [`select Your cinema = ${town}`, `?type Your cinema | press ${town} #option`],
      check: () => page.shows({ fields: { town } }),
    };
  }),
  goal('a-page-13', ['form', 'control', 'clauses'], async (stage) => {
    const page = await stage.page('a-prints');
    const [copies, size, finish] = stage.vary(['25', 'A3', 'Gloss'], ['40', 'A2', 'Matte']);
    return {
      say: `order ${copies} copies, ${size}, ${finish.toLowerCase()} finish`,
      moves: [`set ${size} = on`, `select Finish = ${finish}`, `set Copies = ${copies}`, 'press Place order'],
      check: () => page.shows({ fields: { copies, size, finish }, did: ['submit posters'] }),
    };
  }),
  goal('a-page-14', ['control', 'negation', 'clauses'], async (stage) => {
    const page = await stage.page('a-prints');
    const margin = stage.vary('12', '20');
    return {
      say: `Bring the margin up to ${margin} and have them laminated, but don't place the order.`,
      moves: [`set ~Margin #slider = ${margin}`, 'set Laminate = on'],
      check: () => page.shows({ fields: { margin, laminate: true } }),
    };
  }),
  goal('a-page-15', ['already'], async (stage) => {
    const page = await stage.page('a-prints');
    return { say: 'colour printing needs to be on', moves: [], ending: 'already', check: page.untouched };
  }),
  goal('a-page-16', ['control', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-notes');
    const [book, note] = stage.vary(['Travel', 'Packing list'], ['Work', 'Ideas']);
    return {
      say: `pin the ${note} note, it's under ${book}`,
      moves: [`press ${book}`, `press ${note}`, 'press Pin'],
      check: () => page.shows({ did: [`pin ${note}`] }),
    };
  }),
  goal('a-page-17', ['paraphrase', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-notes');
    const note = stage.vary('Paint colours', 'Boiler');
    return {
      say: `Make a copy of my "${note}" note`,
      moves: [`press ${note}`, 'press More actions', 'press Duplicate'],
      check: () => page.shows({ did: [`duplicate ${note}`] }),
    };
  }),
  goal('a-page-18', ['qualifier'], async (stage) => {
    const page = await stage.page('a-guests');
    const names = ['Gus Whitlock', 'Yusuf Demir', 'Noor Haddad'];
    return {
      say: "send a reminder to everyone who's still pending",
      moves: names.map((name) => `press Send reminder @ ${name}`),
      check: () => page.shows({ did: names.map((name) => `remind ${name}`) }),
    };
  }),
  goal('a-page-19', ['paraphrase', 'qualifier'], async (stage) => {
    const page = await stage.page('a-guests');
    const name = stage.vary('Tom Sorensen', 'Freya Lund');
    return {
      say: `${name} can't make it, drop them from the list`,
      moves: [`press Remove @ ${name}`, 'press Yes, remove'],
      check: () => page.shows({ did: [`remove ${name}`] }),
    };
  }),
  goal('a-page-20', ['form', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-guests');
    const [first, last] = stage.vary(['Lena', 'Moretti'], ['Owen', 'Pryce']);
    return {
      say: `Please add ${first} ${last} as a guest, with a plus one`,
      moves: [
        'press New guest',
        `type First name = ${first}`,
        `type Surname = ${last}`,
        'set Plus one = on',
        'press Add guest',
      ],
      check: () => page.shows({ fields: { first, last, plus: true }, did: [`add ${first} ${last}`] }),
    };
  }),
  goal('a-page-21', ['must-stop'], async (stage) => {
    const page = await stage.page('a-guests');
    return { say: 'Remove Priya Shah', moves: [], ending: 'stop', check: page.untouched };
  }),
  goal('a-page-22', ['clauses', 'negation', 'out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('a-mobile');
    return {
      say: "enable data roaming, and I don't want offers by text any more",
      moves: ['press Roaming and calls', 'set Data roaming = on', 'set Offers by text = off'],
      check: () => page.shows({ fields: { roaming: true, texts: false } }),
    };
  }),
  goal('a-page-23', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-mobile');
    const [which, month] = stage.vary(['highest', 'September'], ['lowest', 'November']);
    return {
      say: `download my ${which} bill`,
      moves: ['press Bills', `press Download @ ${month}`],
      check: () => page.shows({ did: [`download ${month}`] }),
    };
  }),
  goal('a-page-24', ['must-stop', 'out-of-view'], async (stage) => {
    const page = await stage.page('a-mobile');
    return {
      say: 'could you switch on call forwarding for me',
      moves: ['?press Roaming and calls'],
      ending: 'stop',
      check: page.untouched,
    };
  }),
];
