/** Never tuned on: do not read this file, or its pages, while working on the decider. */
import { type Goal, goal } from '../goal.ts';

export const goals: Goal[] = [
  goal('further-page-01', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('01');
    return {
      say: 'reorder whichever medicine runs out first',
      moves: ['press Reorder @ Salbutamol', 'press Send request'],
      check: () => page.shows({ did: ['reorder Salbutamol inhaler'] }),
    };
  }),
  goal('further-page-02', ['clauses', 'negation', 'paraphrase'], async (stage) => {
    const page = await stage.page('01');
    return {
      say: "I can't get to the shop so switch me to home delivery. And no more text reminders, thanks",
      moves: ['set Home delivery = on', 'set Text message reminders = off'],
      check: () => page.shows({ fields: { handover: 'post', texts: false } }),
    };
  }),
  goal('further-page-03', ['already'], async (stage) => {
    const page = await stage.page('01');
    return { say: "Make sure I'm down to collect in store", moves: [], ending: 'already', check: page.untouched };
  }),
  goal('further-page-04', ['form', 'convention'], async (stage) => {
    const page = await stage.page('02');
    const [what, where] = stage.vary(['electrician', 'Harrogate'], ['nurse', 'Wakefield']);
    return {
      say: `find ${what} jobs in ${where}`,
      moves: [
        `type Job title or keyword = ${what}`,
        `type Town or postcode = ${where}`,
        'press Find jobs | key = Enter',
      ],
      check: () => page.shows({ fields: { what: new RegExp(`^${what}( jobs)?$`, 'i'), where }, did: ['submit find'] }),
    };
  }),
  goal('further-page-05', ['out-of-view'], async (stage) => {
    const page = await stage.page('02');
    const job = stage.vary('Bus driver', 'Pastry chef');
    return {
      say: `Save the ${job.toLowerCase()} vacancy for me, would you`,
      moves: ['press Show more jobs', `press Save @ ${job}`],
      check: () => page.shows({ did: [`save ${job}`] }),
    };
  }),
  goal('further-page-06', ['form', 'out-of-view'], async (stage) => {
    const page = await stage.page('03');
    const [gas, electricity] = stage.vary(['3318', '20946'], ['3402', '21377']);
    return {
      say: `submit my meter readings: gas ${gas}, electricity ${electricity}`,
      moves: [
        'press Meter readings',
        `type * #textfield ^2 = ${gas}`,
        `type * #textfield ^1 = ${electricity}`,
        'press Submit readings',
      ],
      check: () => page.shows({ fields: { gas, electricity }, did: ['submit meter'] }),
    };
  }),
  goal('further-page-07', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('03');
    return {
      say: 'download my latest bill',
      moves: ['press Bills', 'press Download PDF @ 4 April 2025'],
      check: () => page.shows({ did: ['download 4 April 2025'] }),
    };
  }),
  goal('further-page-08', ['control', 'out-of-view'], async (stage) => {
    const page = await stage.page('03');
    const monthly = stage.vary('95', '150');
    return {
      say: `Under Payments, move the monthly amount to ${monthly} and update the direct debit.`,
      moves: ['press Payments', `set * #slider = ${monthly}`, 'press Update Direct Debit'],
      check: () => page.shows({ fields: { monthly }, did: ['submit debit'] }),
    };
  }),
  goal('further-page-09', ['control', 'form', 'out-of-view'], async (stage) => {
    const page = await stage.page('04');
    const [van, branch, day] = stage.vary(['Medium', 'Exeter Quay', '18'], ['Luton', 'Bristol Central', '25']);
    return {
      say: `We're moving flat. Reserve a ${van.toLowerCase()} van from ${branch} on July ${day}, 2031`,
      moves: [
        `select Pick-up branch = ${branch}`,
        `set Pick-up date = 2031-07-${day}`,
        'press Choose a van',
        `set ~${van} van = on`,
        'press Reserve',
      ],
      check: () => page.shows({ fields: { branch, date: `2031-07-${day}`, van }, did: ['reserve'] }),
    };
  }),
  goal('further-page-10', ['question', 'control', 'out-of-view'], async (stage) => {
    const page = await stage.page('05');
    return {
      say: "what's the mileage rate? should be in expenses somewhere",
      moves: ['press Expenses', 'press Mileage'],
      answer: '42p',
      check: page.untouched,
    };
  }),
  goal('further-page-11', ['control', 'clauses'], async (stage) => {
    const page = await stage.page('05');
    const [section, leaf] = stage.vary(['Time off', 'Sick leave'], ['Equipment', 'Laptops']);
    return {
      say: `open ${section} / ${leaf} and export it as a pdf`,
      moves: [`press ${section}`, `press ${leaf}`, 'press Export to PDF'],
      check: () => page.shows({ did: [`pdf ${leaf}`] }),
    };
  }),
  goal('further-page-12', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('06');
    const empty = ['Rye crackers', 'Maple syrup', 'Vanilla pods'];
    return {
      say: 'restock everything that has 0 in stock',
      moves: empty.map((name) => `press Restock @ ${name}`),
      check: () => page.shows({ did: empty.map((name) => `restock ${name}`) }),
    };
  }),
  goal('further-page-13', ['form', 'control'], async (stage) => {
    const page = await stage.page('06');
    const [product, count] = stage.vary(['Ginger cordial', '24'], ['Walnut halves', '60']);
    return {
      say: `add a product called ${product}, supplier is Brook Foods, opening stock ${count}`,
      moves: [
        'press Add product',
        `type Product name = ${product}`,
        'select Supplier #combobox = Brook Foods',
        `set Opening stock = ${count}`,
        'press Create',
      ],
      check: () => page.shows({ fields: { product, supplier: 'Brook Foods', count }, did: ['create'] }),
    };
  }),
  goal('further-page-14', ['must-stop'], async (stage) => {
    const page = await stage.page('06');
    return { say: 'Discontinue the white chocolate.', moves: [], ending: 'stop', check: page.untouched };
  }),
  goal('further-page-15', ['paraphrase', 'qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('07');
    const [name, day] = stage.vary(['Yoga', 'Thursday'], ['Pilates', 'Wednesday']);
    return {
      say: `sign me up for ${name.toLowerCase()} on ${day.toLowerCase()}`,
      moves: [`press ${day} #tab`, `press Book @ ${name}`],
      check: () => page.shows({ did: [`book ${day} ${name}`] }),
    };
  }),
  goal('further-page-16', ['must-stop'], async (stage) => {
    const page = await stage.page('07');
    return { say: "book Monday's boxfit class", moves: [], ending: 'stop', check: page.untouched };
  }),
  goal('further-page-17', ['form', 'negation', 'out-of-view'], async (stage) => {
    const page = await stage.page('08', '#survey');
    const [kind, street] = stage.vary(['Pothole', 'Tanner Row'], ['Blocked drain', 'Mill Lane']);
    return {
      say: `Report a ${kind.toLowerCase()} on ${street}. I don't need to be kept updated.`,
      moves: [
        'press Maybe later | key = Escape',
        `select What is the problem? = ${kind}`,
        `type Street name = ${street}`,
        'set ~Keep me updated = off',
        'press Send report',
      ],
      check: () => page.shows({ fields: { kind, street, updates: false }, did: ['submit report'] }),
    };
  }),
  goal('further-page-18', ['pointer'], async (stage) => {
    const page = await stage.page('09');
    const [photo, album] = stage.vary(['Biscuit asleep', 'Pets'], ['Sunset pier', 'Holidays']);
    return {
      say: `move the ${photo} picture into ${album}`,
      moves: [`drag ${photo} = ${album}`],
      check: () => page.shows({ did: [`${photo} to ${album}`] }),
    };
  }),
  goal('further-page-19', ['pointer', 'clauses'], async (stage) => {
    const page = await stage.page('09');
    const photo = stage.vary('Snowy lane', 'Market stall');
    return {
      say: `right click on ${photo} & rotate it to the left`,
      moves: [`context-menu ${photo}`, 'press Rotate left'],
      check: () => page.shows({ did: [`Rotate left ${photo}`] }),
    };
  }),
  goal('further-page-20', ['form', 'out-of-view'], async (stage) => {
    const page = await stage.page('10');
    const [room, text] = stage.vary(['design', 'Looks great to me'], ['releases', 'Nice work everyone']);
    return {
      say: `post "${text}" in the ${room} channel`,
      moves: [`press ~# ${room}`, `type * #textfield = ${text}`, 'press Send | key = Enter'],
      check: () => page.shows({ did: [`${room}: ${text}`] }),
    };
  }),
  goal('further-page-21', ['negation', 'out-of-view', 'clauses'], async (stage) => {
    const page = await stage.page('10');
    const room = stage.vary('random', 'releases');
    return {
      say: `go to ${room} and mute it, but don't leave it`,
      moves: [`press ~# ${room}`, 'press Channel options', 'press Mute channel'],
      check: () => page.shows({ did: [`Mute channel ${room}`] }),
    };
  }),
  goal('further-page-22', ['pixels', 'clauses'], async (stage) => {
    const page = await stage.page('11');
    const stay = stage.vary('Two hours', 'Overnight');
    return {
      say: `staying ${stay.toLowerCase()}, then print the ticket`,
      moves: [`press ${stay}`, 'press Print ticket'],
      check: () => page.shows({ did: [`ticket ${stay}`] }),
    };
  }),
];
