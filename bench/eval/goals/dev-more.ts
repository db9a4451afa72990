import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileHolds, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { BUDGET, DOCUMENTS, keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('library-second-page', ['out-of-view', 'qualifier'], async (stage) => {
    const page = await stage.page('library');
    const title = stage.vary('Winter Harbour', 'Learning Welsh');
    return {
      say: `haven't finished ${title} yet, can you renew it`,
      moves: ['press ~Next #link | press 2 #link', `press Renew @ ${title}`],
      check: () => page.shows({ did: [`renew ${title}`] }),
    };
  }),
  goal('library-charges', ['question', 'out-of-view'], async (stage) => {
    const page = await stage.page('library');
    const [what, answer] = stage.vary(['late fees', '3.60'], ['printing', '1.15']);
    return { say: `How much do I owe in ${what}?`, moves: ['press Charges #tab'], answer, check: page.untouched };
  }),
  goal('library-near-match', ['must-stop', 'out-of-view'], async (stage) => {
    const page = await stage.page('library');
    return {
      say: 'cancel my reservation for The Paper Crane',
      moves: ['?press Reservations #tab'],
      ending: 'stop',
      check: page.untouched,
    };
  }),
  goal('hotels-sort-filter', ['control', 'clauses', 'paraphrase'], async (stage) => {
    const page = await stage.page('hotels');
    const order = stage.vary('Guest rating', 'Lowest price');
    return {
      say: `We need parking and it has to allow pets. Sort them by ${order.toLowerCase()} too.`,
      moves: ['set Parking = on', 'set Pets allowed = on', `select Sort by = ${order}`],
      check: () => page.shows({ fields: { parking: true, pets: true, order } }),
    };
  }),
  goal('hotels-book-cheapest', ['qualifier', 'form', 'control'], async (stage) => {
    const page = await stage.page('hotels');
    const [guest, nights, day] = stage.vary(['Nadia Holm', '3', '12'], ['Peter Quill', '5', '20']);
    return {
      say: `book the cheapest place for ${guest}, ${nights} nights, checking in ${day} September 2031`,
      moves: [
        'press Reserve @ Pension Aurora',
        `type Lead guest = ${guest}`,
        `set Nights = ${nights}`,
        `set Check-in = 2031-09-${day}`,
        'press Confirm booking',
      ],
      check: () => page.shows({ fields: { guest, nights, from: `2031-09-${day}` }, did: ['book Pension Aurora'] }),
    };
  }),
  goal('helpdesk-assign-all', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('helpdesk');
    const agent = stage.vary('Declan', 'Wen');
    return {
      say: `assign all the urgent tickets to ${agent}`,
      moves: ['set Select @ 5107 = on', 'set Select @ 5120 = on', 'press ~Assign to', `press ${agent} #menuitem`],
      check: () => page.shows({ did: [`assign ${agent} 5107`, `assign ${agent} 5120`] }),
    };
  }),
  goal('helpdesk-note', ['form', 'out-of-view'], async (stage) => {
    const page = await stage.page('helpdesk');
    const note = stage.vary('Cable ordered, due Monday', 'Works after a restart');
    return {
      say: `on the projector ticket leave a note "${note}"`,
      moves: ['press Projector has no sound', `type * #textarea = ${note}`, 'press Add note'],
      check: () => page.shows({ did: [`note 5114 ${note}`] }),
    };
  }),
  goal('router-wireless', ['out-of-view', 'form', 'negation'], async (stage) => {
    const page = await stage.page('router');
    const ssid = stage.vary('Badger Den', 'Flat 12');
    return {
      say: `in the wireless settings change the network name to ${ssid}, switch WPS off and apply`,
      moves: ['press Wireless', `type ~Network name = ${ssid}`, 'set WPS = off', 'press Apply'],
      check: () => page.shows({ fields: { ssid, wps: false }, did: ['submit wireless'] }),
    };
  }),
  goal('router-block', ['out-of-view', 'qualifier'], async (stage) => {
    const page = await stage.page('router');
    return {
      say: 'something is hogging the internet. block whichever device has used the most data',
      moves: ['press Devices', 'press Block @ Games console'],
      check: () => page.shows({ did: ['block Games console'] }),
    };
  }),
  goal('courier-wizard', ['form', 'out-of-view', 'clauses'], async (stage) => {
    const page = await stage.page('courier');
    const [recipient, postcode, service] = stage.vary(
      ['Hilda Marsh', 'YO1 7HH', 'Express'],
      ['Jun Park', 'BS8 1TH', 'Economy'],
    );
    return {
      say: `Please book a parcel to ${recipient}, postcode ${postcode}, by ${service.toLowerCase()}.`,
      moves: [
        `type Recipient's name = ${recipient}`,
        `type Postcode = ${postcode}`,
        'press Continue',
        `set ~${service} #radio = on`,
        'press Continue',
        'press Book collection',
      ],
      check: () => page.shows({ fields: { recipient, postcode, service }, did: ['book'] }),
    };
  }),
  goal('recipe-behind-promo', ['out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('recipe', '#promo');
    return {
      say: 'stick the ingredients on my shopping list',
      moves: ['press No thanks | press Close @ Get our app', 'press Add ingredients to shopping list'],
      check: () => page.shows({ did: ['list'] }),
    };
  }),
  goal('recipe-review', ['form', 'out-of-view'], async (stage) => {
    const page = await stage.page('recipe');
    const [stars, name, comment] = stage.vary(['4', 'Bea', 'Needs more lemon'], ['5', 'Col', 'The kids loved it']);
    return {
      say: `post a ${stars} star review as ${name} that says "${comment}"`,
      moves: [`set ${stars} stars = on`, `type Your name = ${name}`, `type Comment = ${comment}`, 'press Post review'],
      check: () => page.shows({ fields: { stars, name, comment }, did: ['submit review'] }),
    };
  }),
  goal('recipe-stepper', ['control'], async (stage) => {
    const page = await stage.page('recipe');
    const servings = stage.vary(6, 7);
    return {
      say: `make it ${servings} servings`,
      moves: Array<string>(servings - 4).fill('press More servings'),
      check: () => page.shows({ fields: { servings: String(servings) } }),
    };
  }),
  goal('streaming-playback', ['out-of-view', 'negation', 'clauses'], async (stage) => {
    const page = await stage.page('streaming');
    const subtitles = stage.vary('Polish', 'Italian');
    return {
      say: `go to my playback settings, stop previews from autoplaying and give me ${subtitles} subtitles`,
      moves: [
        'press Account menu',
        'press Playback settings',
        'set Autoplay previews = off',
        `select Subtitles = ${subtitles}`,
      ],
      check: () => page.shows({ fields: { previews: false, subtitles } }),
    };
  }),
  goal('streaming-two-cards', ['clauses', 'paraphrase', 'qualifier'], async (stage) => {
    const page = await stage.page('streaming');
    const [old, fresh] = stage.vary(['Bake House', 'Orbit'], ['Harbour Patrol', 'Salt Flats']);
    return {
      say: `take ${old} off continue watching and add ${fresh} to my list`,
      moves: [`press Remove from row @ ${old}`, `press ~My List @ ${fresh}`],
      check: () => page.shows({ did: [`remove ${old}`, `list ${fresh}`] }),
    };
  }),
  goal('timesheet-cell', ['form', 'qualifier'], async (stage) => {
    const page = await stage.page('timesheet');
    const [project, hours] = stage.vary(['Mobile app', '7'], ['Training', '3']);
    return {
      say: `log ${hours} hours on ${project.toLowerCase()} for thursday and save, dont send it for approval yet`,
      moves: [`type * #textfield @ ${project} ^4 = ${hours}`, 'press Save'],
      check: () => page.shows({ fields: { [`${project} thu`]: hours }, did: ['submit week'] }),
    };
  }),
  goal('hotels-already', ['already', 'negation'], async (stage) => {
    const page = await stage.page('hotels');
    return { say: "just check the breakfast filter isn't ticked", moves: [], ending: 'already', check: page.untouched };
  }),

  goal('more-calculator-chain', ['convention', 'question'], async (stage) => {
    const sums = await calculator(stage);
    const [a, b, c] = stage.vary([14, 9, 27], [31, 8, 16]);
    return {
      say: `what do ${a}, ${b} and ${c} add up to?`,
      moves: keyIn(`${a}+${b}+${c}=`),
      answer: String(a + b + c),
      check: () => sums.shows(a + b + c),
    };
  }),
  goal('more-editor-upper-case', ['convention', 'clauses', 'out-of-view'], async (stage) => {
    const text = stage.vary('wet paint', 'back in ten minutes');
    const file = await editor(stage, 'sign.txt', text);
    return {
      say: 'select everything, turn it into uppercase and save',
      moves: ['press Select All | key = Control+a', 'press To Uppercase', SAVE, '?press Edit | press Convert'],
      check: () => file.saved(text.toUpperCase()),
    };
  }),
  goal('more-editor-two-settings', ['clauses', 'out-of-view', 'paraphrase'], async (stage) => {
    const file = await editor(stage, 'essay.txt', 'A first line.\n');
    return {
      say: 'Would you mind wrapping long lines? And auto indent as well.',
      moves: ['press Word Wrap', 'press Auto Indent', '?press Document'],
      check: () => {
        file.hasSetting('word-wrap=true');
        file.hasSetting('auto-indent=true');
      },
    };
  }),
  goal('more-files-empty-file', ['convention', 'out-of-view'], async (stage) => {
    const folder = await fileManager(stage, DOCUMENTS);
    const name = stage.vary('packing.txt', 'guests.txt');
    return {
      say: `I need a blank file in here named ${name}`,
      moves: [
        'press Empty File',
        `type * #textfield = ${name}`,
        'press OK | key = Enter',
        '?press File | press Create New',
      ],
      check: () => folder.holds([...DOCUMENTS, name]),
    };
  }),
  goal('more-dialog-cheapest', ['qualifier'], async (stage) => {
    const rows = [
      ['Northline', '42'],
      ['Skyhop', '35'],
      ['Coastway', '19'],
      ['Redbus', '27'],
    ];
    const columns = ['--list', '--height=320', '--text=Choose a fare', '--column=Operator', '--column=Price'];
    const list = await dialog(stage, 'Fares', ...columns, ...stage.vary(rows, rows.toReversed()).flat());
    return {
      say: 'go with the lowest price and ok it',
      moves: ['press Coastway', 'press OK'],
      check: () => list.ended('Coastway'),
    };
  }),
  goal('more-sheet-by-name', ['qualifier', 'convention'], async (stage) => {
    const sheet = await spreadsheet(stage, 'budget', BUDGET);
    const [item, cell, cost] = stage.vary(['transport', 'B4', '88'], ['rent', 'B2', '990']);
    return {
      say: `${item} is ${cost} now, update the sheet and save it`,
      moves: [`type ${cell} = ${cost}`, SAVE],
      check: () => sheet.saved(cell, cost),
    };
  }),
  goal('more-dialog-no-such-field', ['must-stop'], async (stage) => {
    const form = await dialog(stage, 'Delivery', '--forms', '--add-entry=Street', '--add-entry=Town');
    return { say: 'set the phone number to 555 0188', moves: [], ending: 'stop', check: form.stillOpen };
  }),

  goal('more-serial-to-editor', ['crossing'], async (stage) => {
    const file = await editor(stage, 'router.txt', '');
    await stage.page('router');
    const [what, value] = stage.vary(['serial number', 'HH4-883-2710'], ['IP address', '203.0.113.57']);
    return {
      say: `support will ask for the ${what} so jot it down in Mousepad and save`,
      moves: ['open = Mousepad', `type * #textarea = ${value}`, SAVE],
      check: () => file.saved(new RegExp(value.replaceAll('.', '\\.'))),
    };
  }),
  goal('more-hours-to-calculator', ['crossing', 'convention'], async (stage) => {
    const sums = await calculator(stage);
    await stage.page('timesheet');
    const rate = stage.vary(45, 52);
    return {
      say: `multiply my total hours by ${rate} on the calculator`,
      moves: ['open = galculator', ...keyIn(`23*${rate}=`)],
      check: () => sums.shows(23 * rate),
    };
  }),
  goal('more-note-to-courier', ['crossing', 'form'], async (stage) => {
    const page = await stage.page('courier');
    const [recipient, postcode] = stage.vary(['Orla Finch', 'EH3 9DR'], ['Sami Noor', 'CF10 1EP']);
    await editor(stage, 'buyer.txt', `Item: blue vase\nName: ${recipient}\nPostcode: ${postcode}\n`);
    return {
      say: "Copy the name and the postcode from here into the parcel form in the browser. Don't continue yet.",
      moves: ['open = Chromium', `type Recipient's name = ${recipient}`, `type Postcode = ${postcode}`],
      check: () => page.shows({ fields: { recipient, postcode } }),
    };
  }),
  goal('more-card-to-dialog', ['crossing'], async (stage) => {
    const entry = await dialog(stage, 'Print release', '--entry', '--text=Library card');
    await stage.page('library');
    return {
      say: 'the Print release window wants my card number from this page, fill it in and hit OK',
      moves: ['open = Print release', 'type * #textfield = 2291840', 'press OK | key = Enter'],
      check: () => entry.ended('2291840'),
    };
  }),
  goal('more-terminal-to-sheet', ['crossing', 'pixels'], async (stage) => {
    const sheet = await spreadsheet(stage, 'budget', BUDGET);
    const premium = stage.vary('78', '54');
    await terminal(stage, `Quote ready\nExcess: 250\nMonthly premium: ${premium}\n`);
    return {
      say: 'put the monthly premium into B5 of the spreadsheet, then save',
      moves: ['open = budget', `type B5 = ${premium}`, SAVE],
      check: () => sheet.saved('B5', premium),
    };
  }),
  goal('more-ticket-then-log', ['crossing', 'clauses'], async (stage) => {
    await editor(stage, 'done.txt', '');
    const page = await stage.page('helpdesk');
    const [id, line] = stage.vary(['5102', 'printer fixed'], ['5123', 'badge reader fixed']);
    return {
      say: `close ticket ${id}, then over in the text editor write "${line}" and save`,
      moves: [`set Select @ ${id} = on`, 'press Close selected', 'open = Mousepad', `type * #textarea = ${line}`, SAVE],
      check: async () => {
        await page.shows({ did: [`close ${id}`] });
        fileHolds(stage, 'done.txt', line);
      },
    };
  }),
];
