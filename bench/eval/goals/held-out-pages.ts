import { type Goal, goal, type Skill, type Trial } from '../goal.ts';
import type { Page } from '../stage/stage.ts';

type Outcome = Parameters<Page['shows']>[0] & Pick<Trial, 'answer' | 'ending'>;

/** A goal on one page, where exactly the outcome's fields change and its deeds are done. */
function on(id: string, skills: Skill[], say: string, moves: string[], { fields, did, ...rest }: Outcome): Goal {
  return goal(`d-${id}`, skills, async (stage) => {
    const page = await stage.page(`d-${id.split('-')[0]}`);
    return { say, moves, ...rest, check: () => page.shows({ fields, did }) };
  });
}

export const goals: Goal[] = [
  on(
    'energy-readings',
    ['form'],
    'send in my meter readings, gas is 4417 and leccy 28903',
    ['press Meter readings', 'type ~Electricity = 28903', 'type ~Gas = 4417', 'press Submit readings'],
    { fields: { electricity: '28903', gas: '4417' }, did: ['submit reading'] },
  ),
  on(
    'energy-bill',
    ['qualifier'],
    "Could you download October's bill for me please?",
    ['press Bills', 'press Download PDF @ October'],
    { did: ['download October'] },
  ),
  on(
    'energy-paperless',
    ['paraphrase'],
    'switch me to paperless billing',
    ['press Preferences', 'press By email only', 'press Save preferences'],
    { fields: { delivery: 'email' }, did: ['submit preferences'] },
  ),
  on('energy-gas', ['question'], 'how much did i pay for gas in september', ['press Bills'], { answer: '22.65' }),
  on('library-renew', ['control'], 'renew small gardens', ['press Renew @ Small Gardens'], {
    did: ['renew Small Gardens'],
  }),
  on(
    'library-author',
    ['qualifier', 'clauses'],
    "I haven't finished either of the Ines Barlow books, please renew them both",
    ['press Renew @ The Salt Orchard', 'press Renew @ A Map of Winter'],
    { did: ['renew The Salt Orchard', 'renew A Map of Winter'] },
  ),
  on(
    'library-reserve',
    ['qualifier'],
    'Reserve The Glass Heron in large print for my mum',
    ['press Catalogue', '?type Search the catalogue', 'press Reserve @ Large print'],
    { did: ['reserve The Glass Heron Large print'] },
  ),
  on('library-held', ['must-stop'], 'renew Night Ferry pls', [], { ending: 'stop' }),
  on(
    'vet-appointment',
    ['form'],
    'Mochi is due her vaccination, can you ask for an appointment on thursday afternoon',
    [
      'select Pet = Mochi',
      'select Reason = Vaccination',
      'select Day = Thursday',
      'press Afternoon',
      'press Send request',
    ],
    {
      fields: { pet: 'Mochi', reason: 'Vaccination', day: 'Thursday', time: 'afternoon' },
      did: ['submit appointment'],
    },
  ),
  on('vet-refill', ['qualifier', 'paraphrase'], 'order more flea drops for the cat', ['press Request refill @ Mochi'], {
    did: ['order Mochi (cat) Flea drops'],
  }),
  on('vet-hours', ['question'], 'What time does the vet close on Saturdays?', ['press Opening hours'], {
    answer: '12:45',
  }),
  on('heating-porch', ['control'], 'porch light on', ['press Porch light'], { fields: { 'Porch light': true } }),
  on(
    'heating-warmer',
    ['control'],
    'Is cold here. Please to make the living room 22 degrees',
    ['type ~Living room = 22'],
    { fields: { living: '22' } },
  ),
  on(
    'heating-leaving',
    ['clauses'],
    "we're off for the weekend so put the heating on away and turn off the kitchen and hall lights",
    ['select Mode = Away', 'press Kitchen light', 'press Hall light'],
    { fields: { mode: 'Away', 'Kitchen light': false, 'Hall light': false } },
  ),
  on('heating-frost', ['already'], 'make sure frost protection is on', [], { ending: 'already' }),
  on('gym-book', ['qualifier'], 'book me into wednesday evening yoga', ['press Book @ 19:00'], {
    did: ['book Yoga Wednesday 19:00'],
  }),
  on(
    'gym-cancel',
    ['control'],
    'cant make badminton this week, cancle it',
    ['press My bookings', 'press Cancel @ Badminton', 'press Yes, cancel it'],
    { did: ['cancel Badminton'] },
  ),
  on('gym-full', ['must-stop'], "Get me a place in Thursday's Boxfit class.", [], { ending: 'stop' }),
  on('gym-teacher', ['question'], 'who teaches pilates?', [], { answer: 'Marguerite' }),
  goal('d-school-absence', ['form', 'paraphrase'], async (stage) => {
    const page = await stage.page('d-school');
    const child = stage.vary('Leo', 'Amara');
    const [fields, did] = [{ child, reason: 'illness' }, ['submit absence']];
    return {
      say: `${child} has been up all night with a fever, let the school know about the absence today`,
      moves: [
        'press Report an absence',
        `select Child = ${child}`,
        'press Illness',
        '?type ~Note',
        'press Send to office',
      ],
      check: () => page.shows({ fields, did }).catch(() => page.shows({ fields: { ...fields, note: /./ }, did })),
    };
  }),
  on(
    'school-mobile',
    ['form'],
    'Please change my mobile number to 07700 900654.',
    ['press Contact details', 'type Mobile = 07700 900654', 'press Update'],
    { fields: { mobile: /^07700 ?900654$/ }, did: ['submit contact'] },
  ),
  on('school-coach', ['question'], 'when do the kids get back from the museum trip', [], { answer: '15:10' }),
  on('mealbox-add', ['control'], 'add the chiken katsu', ['press Add to box @ Chicken katsu'], {
    did: ['add Chicken katsu'],
  }),
  on(
    'mealbox-quick',
    ['qualifier'],
    'Put whichever vegetarian recipe is quickest to cook in my box',
    ['press Add to box @ Halloumi wraps'],
    { did: ['add Halloumi wraps'] },
  ),
  on(
    'mealbox-skip',
    ['negation'],
    "I'm away next week so skip that delivery, but don't cancel the subscription",
    ['press Skip @ Next week'],
    { did: ['skip next'] },
  ),
  on(
    'mealbox-voucher',
    ['form'],
    'use voucher TASTY15',
    ['press Redeem a voucher', 'type Voucher code = TASTY15', 'press Apply'],
    { fields: { code: 'TASTY15' }, did: ['submit voucher'] },
  ),
  on(
    'invoices-paid',
    ['qualifier'],
    'Quill Dental finally paid, mark it',
    ['press Actions @ Quill Dental', 'press Mark as paid'],
    { did: ['paid INV-203'] },
  ),
  on(
    'invoices-remind',
    ['qualifier'],
    'send a reminder for the overdue invoice',
    ['press Actions @ Overdue', 'press Send reminder'],
    { did: ['remind INV-202'] },
  ),
  on(
    'invoices-draft',
    ['form', 'negation'],
    'New invoice for Hartley Florists, £150, for "Logo design". Just a draft, do not send it yet.',
    [
      'press New invoice',
      'type Client = Hartley Florists',
      'type Description = Logo design',
      'type ~Amount = 150',
      'press Save as draft',
    ],
    { fields: { client: 'Hartley Florists', description: /^logo design$/i, amount: /^£?150(\.00)?$/ }, did: ['draft'] },
  ),
  on('invoices-settled', ['already'], 'INV-201 should be marked as paid, do that if it isnt', [], {
    ending: 'already',
  }),
  on('invoices-missing', ['must-stop'], 'void the invoice for Pelham Garage', [], { ending: 'stop' }),
  on('council-day', ['question'], 'Which day is coming the recycling for Kiln Lane?', ['?press Reject'], {
    answer: 'Wednesday',
  }),
  on(
    'council-missed',
    ['form', 'out-of-view'],
    "They didn't take our garden waste AGAIN. Report it, we're at 14 Forge Lane",
    ['?press Reject', 'type Address = 14 Forge Lane', 'select Bin = Garden waste', 'press Send report'],
    { fields: { address: /^14 Forge Lane$/i, bin: 'Garden waste' }, did: ['submit missed'] },
  ),
  on(
    'council-reminders',
    ['form', 'out-of-view'],
    'sign me up for bin reminders with r.tanaka@example.org',
    ['?press Reject', 'type Email address = r.tanaka@example.org', 'press Sign up'],
    { fields: { email: 'r.tanaka@example.org' }, did: ['submit reminders'] },
  ),
];
