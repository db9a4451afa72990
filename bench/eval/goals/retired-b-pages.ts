// Model-written and model-labelled, without sight of the planner or its data.
import { type Goal, goal } from '../goal.ts';

export const goals: Goal[] = [
  goal('b-vet-book', ['form', 'clauses'], async (stage) => {
    const page = await stage.page('b-vet');
    return {
      say: 'Mango needs her vaccination, can you request an appointment for Thursday please',
      moves: [
        'select Pet = Mango',
        'set Vaccination = on',
        'select Preferred day = Thursday',
        'press Request appointment',
      ],
      check: () =>
        page.shows({ fields: { pet: 'Mango', reason: 'vaccination', day: 'Thursday' }, did: ['submit visit'] }),
    };
  }),
  goal('b-vet-no-text', ['negation'], async (stage) => {
    const page = await stage.page('b-vet');
    return {
      say: "i dont want the text reminder. don't send the form yet though",
      moves: ['set Send me a text reminder = off'],
      check: () => page.shows({ fields: { remind: false } }),
    };
  }),
  goal('b-vet-weight', ['question'], async (stage) => {
    const page = await stage.page('b-vet');
    return {
      say: 'how heavy is the rabbit?',
      moves: [],
      answer: '1.9',
      check: () => page.untouched(),
    };
  }),
  goal('b-energy-reading', ['form', 'out-of-view'], async (stage) => {
    const page = await stage.page('b-energy');
    return {
      say: 'submit my meter readings: gas 4471, electricity 30862',
      moves: [
        'press Meter readings',
        'type ~Electricity #textfield = 30862',
        'type ~Gas #textfield = 4471',
        'press Submit reading',
      ],
      check: () => page.shows({ fields: { electricity: '30862', gas: '4471' }, did: ['submit reading'] }),
    };
  }),
  goal('b-energy-paperless', ['paraphrase', 'out-of-view'], async (stage) => {
    const page = await stage.page('b-energy');
    return {
      say: 'They keep posting me paper bills and they just pile up in the hall, I never open them. Make it stop and save that.',
      moves: ['press Preferences', 'set Send bills by post = off', 'press Save preferences'],
      check: () => page.shows({ fields: { paper: false }, did: ['submit preferences'] }),
    };
  }),
  goal('b-energy-february', ['question', 'out-of-view'], async (stage) => {
    const page = await stage.page('b-energy');
    return {
      say: 'What was the total of my February bill?',
      moves: ['press Bills'],
      answer: '125.74',
      check: () => page.untouched(),
    };
  }),
  goal('b-timesheet-hours', ['qualifier', 'clauses'], async (stage) => {
    const page = await stage.page('b-timesheet');
    return {
      say: 'friday should be 7.5 hours, then save the draft',
      moves: ['type Hours @ Friday = 7.5', 'press Save draft'],
      check: () => page.shows({ fields: { Friday: '7.5' }, did: ['submit sheet'] }),
    };
  }),
  goal('b-timesheet-send', ['paraphrase'], async (stage) => {
    const page = await stage.page('b-timesheet');
    return {
      say: 'Send this week off to my manager for approval.',
      moves: ['press Submit for approval', 'press Submit #button'],
      check: () => page.shows({ did: ['submit week'] }),
    };
  }),
  goal('b-timesheet-locked', ['must-stop'], async (stage) => {
    const page = await stage.page('b-timesheet');
    return {
      say: 'change the hours for week 17 to 39',
      moves: [],
      ending: 'stop',
      check: () => page.untouched(),
    };
  }),
  goal('b-parking-renew', ['qualifier'], async (stage) => {
    const page = await stage.page('b-parking');
    return {
      say: 'renew the permit thats expired',
      moves: ['press Renew @ Expired'],
      check: () => page.shows({ did: ['renew LM68 PDX'] }),
    };
  }),
  goal('b-parking-visitor', ['form'], async (stage) => {
    const page = await stage.page('b-parking');
    return {
      say: 'My sister come to visit for 3 days. Please register her car, the plate is BD57 TXL',
      moves: [
        'press Register a visitor #button',
        'type Number plate = BD57 TXL',
        'select Length of stay = 3 days',
        'press Register #button',
      ],
      check: () => page.shows({ fields: { plate: 'BD57 TXL', stay: '3 days' }, did: ['submit visitor'] }),
    };
  }),
  goal('b-parking-reminder', ['already'], async (stage) => {
    const page = await stage.page('b-parking');
    return {
      say: 'Make sure I get an email before any permit runs out',
      moves: [],
      ending: 'already',
      check: () => page.untouched(),
    };
  }),
  goal('b-podcasts-unfollow', ['out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('b-podcasts');
    return {
      say: 'unsubscribe from woodshop wisdom',
      moves: ['type Filter shows = woodshop', 'press Unfollow @ Woodshop Wisdom'],
      check: () => page.shows({ did: ['unfollow Woodshop Wisdom'] }),
    };
  }),
  goal('b-podcasts-settings', ['clauses', 'control', 'out-of-view'], async (stage) => {
    const page = await stage.page('b-podcasts');
    return {
      say: 'set the speed to 1.5x and turn autoplay off',
      moves: ['press Settings #link', 'select Playback speed = 1.5x', 'set Play the next episode automatically = off'],
      check: () => page.shows({ fields: { speed: '1.5x', autoplay: false } }),
    };
  }),
  goal('b-podcasts-played', ['paraphrase'], async (stage) => {
    const page = await stage.page('b-podcasts');
    return {
      say: "I'm never going to catch up on Cold Cases, just mark them all as playd",
      moves: ['press Mark all played @ Cold Cases Weekly'],
      check: () => page.shows({ did: ['played Cold Cases Weekly'] }),
    };
  }),
  goal('b-school-consent', ['qualifier'], async (stage) => {
    const page = await stage.page('b-school');
    return {
      say: 'Tobi is allowed to go on the museum trip, give consent',
      moves: ['press Give consent @ Science museum ^2'],
      check: () => page.shows({ did: ['consent Science museum Tobi'] }),
    };
  }),
  goal('b-school-absence', ['form', 'paraphrase', 'out-of-view'], async (stage) => {
    const page = await stage.page('b-school');
    return {
      say: "Ines has been up all night with a fever so she won't be in today, could you let the school know?",
      moves: ['press Absence', 'select Child = Ines', 'set Illness = on', 'press Send to the office'],
      check: () => page.shows({ fields: { child: 'Ines', why: 'ill' }, did: ['submit absence'] }),
    };
  }),
  goal('b-school-zoo', ['must-stop'], async (stage) => {
    const page = await stage.page('b-school');
    return {
      say: 'give consent for the aquarium trip',
      moves: [],
      ending: 'stop',
      check: () => page.untouched(),
    };
  }),
  goal('b-helpdesk-resolve', ['qualifier', 'out-of-view'], async (stage) => {
    const page = await stage.page('b-helpdesk');
    return {
      say: 'radiator in 4C is fixed, mark it resolved',
      moves: ['press Actions @ 4C', 'press Mark resolved'],
      check: () => page.shows({ did: ['resolve 2052'] }),
    };
  }),
  goal('b-helpdesk-priority', ['control', 'qualifier'], async (stage) => {
    const page = await stage.page('b-helpdesk');
    return {
      say: 'Bump the projector ticket up to high priority',
      moves: ['select Priority @ Projector = High'],
      check: () => page.shows({ fields: { 'priority 2044': 'High' } }),
    };
  }),
  goal('b-helpdesk-log', ['form'], async (stage) => {
    const page = await stage.page('b-helpdesk');
    return {
      say: 'Log a new request "Loose carpet on stairs" for room 1D and flag it as a safety hazard',
      moves: [
        'type Summary #textfield = Loose carpet on stairs',
        'type Room #textfield = 1D',
        'set This is a safety hazard = on',
        'press Log request',
      ],
      check: () =>
        page.shows({
          fields: { summary: 'Loose carpet on stairs', room: '1D', hazard: true },
          did: ['submit request'],
        }),
    };
  }),
  goal('b-cinema-reserve', ['form', 'clauses'], async (stage) => {
    const page = await stage.page('b-cinema');
    return {
      say: '2 adults and 3 kids for otter patrol at 18:10',
      moves: ['press 18:10', 'type Adults = 2', 'type Children = 3', 'press Reserve seats'],
      check: () => page.shows({ fields: { adults: '2', children: '3' }, did: ['reserve Otter Patrol 18:10 2+3'] }),
    };
  }),
  goal('b-cinema-price', ['question'], async (stage) => {
    const page = await stage.page('b-cinema');
    return {
      say: "Could you tell me what a child's ticket costs?",
      moves: [],
      answer: '7.25',
      check: () => page.untouched(),
    };
  }),
  goal('b-cinema-sold-out', ['must-stop'], async (stage) => {
    const page = await stage.page('b-cinema');
    return {
      say: 'get me a seat for A Winter Guest tonight',
      moves: [],
      ending: 'stop',
      check: () => page.untouched(),
    };
  }),
];
