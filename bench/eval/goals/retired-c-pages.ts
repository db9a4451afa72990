// Model-written and model-labelled, without sight of the planner or its data.
import { type Goal, goal } from '../goal.ts';

export const goals: Goal[] = [
  goal('c-gym-book', ['qualifier'], async (stage) => {
    const page = await stage.page('c-gym');
    return {
      say: 'book me into thursday yoga',
      moves: ['press Book @ 18:00'],
      check: () => page.shows({ did: ['book Yoga Thursday'] }),
    };
  }),
  goal('c-gym-cancel', ['out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('c-gym');
    return {
      say: "Something's come up on Friday so I can't make circuits after all. Would you take me off it?",
      moves: ['press My bookings', 'press Cancel booking @ Circuits'],
      check: () => page.shows({ did: ['cancel Circuits'] }),
    };
  }),
  goal('c-gym-full', ['must-stop'], async (stage) => {
    const page = await stage.page('c-gym');
    return {
      say: 'Sign me up for boxing on Wednesday',
      moves: [],
      ending: 'stop',
      check: () => page.untouched(),
    };
  }),
  goal('c-vanhire-quote', ['form', 'clauses'], async (stage) => {
    const page = await stage.page('c-vanhire');
    return {
      say: 'quote for a large van, 4 days, picking up at Riverside',
      moves: [
        'select Collect from = Riverside',
        'type Number of days = 4',
        'set Large #radio = on',
        'press Get my quote',
      ],
      check: () => page.shows({ fields: { depot: 'Riverside', days: '4', size: 'large' }, did: ['submit quote'] }),
    };
  }),
  goal('c-vanhire-extras', ['negation', 'clauses'], async (stage) => {
    const page = await stage.page('c-vanhire');
    return {
      say: 'I am not needing the sat nav, but add please the trolley. No quote yet',
      moves: ['set Sat nav = off', 'set Trolley = on'],
      check: () => page.shows({ fields: { satnav: false, trolley: true } }),
    };
  }),
  goal('c-vanhire-payload', ['question'], async (stage) => {
    const page = await stage.page('c-vanhire');
    return {
      say: "What's the payload of the medium van?",
      moves: [],
      answer: '980',
      check: () => page.untouched(),
    };
  }),
  goal('c-stockroom-reorder', ['out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('c-stockroom');
    return {
      say: "we're nearly out of vanilla syrup, order more",
      moves: ['type Search stock = vanilla', 'press Reorder @ Vanilla syrup'],
      check: () => page.shows({ did: ['reorder Vanilla syrup'] }),
    };
  }),
  goal('c-stockroom-add', ['form'], async (stage) => {
    const page = await stage.page('c-stockroom');
    return {
      say: 'Add a new product, Chai latte mix, starting with 15',
      moves: [
        'press New product #button',
        'type Product name = Chai latte mix',
        'type Opening quantity = 15',
        'press Add #button',
      ],
      check: () => page.shows({ fields: { product: 'Chai latte mix', quantity: '15' }, did: ['submit product'] }),
    };
  }),
  goal('c-stockroom-count', ['question'], async (stage) => {
    const page = await stage.page('c-stockroom');
    return {
      say: 'how many croisants do we have',
      moves: [],
      answer: '42',
      check: () => page.untouched(),
    };
  }),
  goal('c-router-name', ['form', 'out-of-view'], async (stage) => {
    const page = await stage.page('c-router');
    return {
      say: 'Change the wifi name to Treehouse',
      moves: ['press Wireless #link', 'type Network name = Treehouse', 'press Apply'],
      check: () => page.shows({ fields: { ssid: 'Treehouse' }, did: ['submit wireless'] }),
    };
  }),
  goal('c-router-pause', ['paraphrase', 'out-of-view'], async (stage) => {
    const page = await stage.page('c-router');
    return {
      say: 'homework time. cut the games console off the internet',
      moves: ['press Devices #link', 'press Pause internet @ Games console'],
      check: () => page.shows({ did: ['pause Games console'] }),
    };
  }),
  goal('c-router-firewall', ['already'], async (stage) => {
    const page = await stage.page('c-router');
    return {
      say: 'turn the firewall on',
      moves: [],
      ending: 'already',
      check: () => page.untouched(),
    };
  }),
  goal('c-guests-meal', ['qualifier', 'clauses'], async (stage) => {
    const page = await stage.page('c-guests');
    return {
      say: 'Rafi is having the fish instead, and move him to table 4',
      moves: ['select Meal @ Rafi = Fish', 'type Table #textfield @ Rafi = 4'],
      check: () => page.shows({ fields: { 'meal Rafi Quillon': 'Fish', 'table Rafi Quillon': '4' } }),
    };
  }),
  goal('c-guests-remind', ['qualifier', 'paraphrase'], async (stage) => {
    const page = await stage.page('c-guests');
    return {
      say: "Send a reminder to whoever hasn't replied",
      moves: ['press Send reminder @ No reply yet'],
      check: () => page.shows({ did: ['remind Suvi Tarnwell'] }),
    };
  }),
  goal('c-guests-invite', ['form'], async (stage) => {
    const page = await stage.page('c-guests');
    return {
      say: 'invite Edda Finchley-Roe, edda@example.org',
      moves: ['type Full name = Edda Finchley-Roe', 'type Email = edda@example.org', 'press Send invitation'],
      check: () =>
        page.shows({ fields: { name: 'Edda Finchley-Roe', email: 'edda@example.org' }, did: ['submit invite'] }),
    };
  }),
  goal('c-albums-rename', ['out-of-view'], async (stage) => {
    const page = await stage.page('c-albums');
    return {
      say: 'Please rename the untitled album to Spring fair',
      moves: [
        'press More options @ Untitled album',
        'press Rename',
        'type Album name = Spring fair',
        'press Save #button',
      ],
      check: () => page.shows({ did: ['rename Untitled album to Spring fair'] }),
    };
  }),
  goal('c-albums-delete', ['out-of-view', 'paraphrase'], async (stage) => {
    const page = await stage.page('c-albums');
    return {
      say: 'bin the screenshots album',
      moves: ['press More options @ Screenshots', 'press Delete album', 'press Delete #button'],
      check: () => page.shows({ did: ['delete Screenshots'] }),
    };
  }),
  goal('c-albums-missing', ['must-stop'], async (stage) => {
    const page = await stage.page('c-albums');
    return {
      say: 'Delete the album called Ski trip',
      moves: [],
      ending: 'stop',
      check: () => page.untouched(),
    };
  }),
  goal('c-vegbox-skip', ['qualifier'], async (stage) => {
    const page = await stage.page('c-vegbox');
    return {
      say: "We're away on 20 June so skip that box",
      moves: ['press Skip @ 20 June'],
      check: () => page.shows({ did: ['skip 20 June'] }),
    };
  }),
  goal('c-vegbox-dislikes', ['form', 'negation'], async (stage) => {
    const page = await stage.page('c-vegbox');
    return {
      say: 'no more fennel or sprouts in my box, ever. update the subscription',
      moves: ['set Fennel = on', 'set Sprouts = on', 'press Update subscription'],
      check: () => page.shows({ fields: { fennel: true, sprouts: true }, did: ['submit box'] }),
    };
  }),
  goal('c-vegbox-often', ['paraphrase', 'control'], async (stage) => {
    const page = await stage.page('c-vegbox');
    return {
      say: "Honestly we can't get through it all and half ends up in the compost, so can you change my subscription to every two weeks",
      moves: ['select How often = Fortnightly', 'press Update subscription'],
      check: () => page.shows({ fields: { often: 'Fortnightly' }, did: ['submit box'] }),
    };
  }),
  goal('c-jobs-save', ['qualifier', 'negation'], async (stage) => {
    const page = await stage.page('c-jobs');
    return {
      say: "save the remote bookkeeper job, don't apply",
      moves: ['press Save @ Remote'],
      check: () => page.shows({ did: ['save PT-957'] }),
    };
  }),
  goal('c-jobs-alert', ['form', 'out-of-view'], async (stage) => {
    const page = await stage.page('c-jobs');
    return {
      say: 'Set up a weekly job alert for "credit controller"',
      moves: ['press Job alerts', 'type Keywords = credit controller', 'set Weekly = on', 'press Create alert'],
      check: () => page.shows({ fields: { keywords: 'credit controller', when: 'weekly' }, did: ['submit alert'] }),
    };
  }),
  goal('c-jobs-hidden', ['paraphrase', 'out-of-view'], async (stage) => {
    const page = await stage.page('c-jobs');
    return {
      say: 'hide my profil from recruiters',
      moves: ['press Privacy', 'set Recruiters can find my profile = off'],
      check: () => page.shows({ fields: { visible: false } }),
    };
  }),
];
