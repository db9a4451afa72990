import { page, table } from './play.fixture.ts';

const inForm = (items: string[]) =>
  items.map((item) => (item.endsWith(']') ? `${item.slice(0, -1)}, form=f]` : `${item} [form=f]`));

export const KEYPAD = page(
  [
    'text:0',
    ...[...'7894561230+-*/=.'].map((key) => `button:${key}`).filter((key) => key !== 'button:='),
    'button:Equals',
    'button:AC',
  ],
  { app: 'Calculator' },
);

export const SIGN_UP = page([
  'heading:Join the club',
  ...inForm([
    'textfield:First name',
    'textfield:Last name',
    'textfield:Email address',
    'textfield:Phone',
    'textfield:City',
    'combobox:Country=Choose…|Choose…|France|Portugal|United Kingdom|United States',
    'date:Date of birth',
    'radio:Monthly [group=Membership, checked]',
    'radio:Yearly [group=Membership]',
    'checkbox:Send me the newsletter [checked]',
    'checkbox:I agree to the terms and conditions',
    'textarea:Anything else we should know?',
    'button:Create account',
    'button:Cancel',
  ]),
]);

export const PREFERENCES = page([
  'heading:Preferences',
  'switch:Dark mode',
  'switch:Email notifications [checked]',
  'switch:Push notifications',
  'checkbox:Do not track',
  'checkbox:Play videos automatically [checked]',
  'checkbox:Share usage data [checked]',
  'slider:Volume=30',
  'spinbutton:Items per page=10',
  'combobox:Language=English|English|Deutsch|Français|Español',
  'combobox:Time zone=UTC|UTC|Europe/Paris|Asia/Tokyo',
  'radio:Small [group=Text size]',
  'radio:Medium [group=Text size, checked]',
  'radio:Large [group=Text size]',
  'textfield:Display name=Robin',
  'button:Save changes',
  'button:Reset to defaults',
]);

export const ORDER_ROWS = [
  ['#1041', 'Mara Lind', '2031-02-11', '$120.00', 'Shipped'],
  ['#1042', 'Tom Okafor', '2031-03-02', '$18.50', 'Pending'],
  ['#1043', 'Ines Duarte', '2031-01-27', '$640.10', 'Pending'],
  ['#1044', 'Tom Berg', '2031-03-08', '$75.00', 'Refunded'],
];
export const orders = (rows = ORDER_ROWS) =>
  page([
    'heading:Orders',
    'textfield:Search orders',
    'button:Export CSV',
    'button:New order',
    table(['Order', 'Customer', 'Date', 'Total', 'Status'], rows, ['button:View', 'button:Archive', 'button:Delete']),
  ]);

export const ARTICLE = page([
  'link:Home',
  'link:Pricing',
  'link:About us',
  'link:Contact',
  'link:Log in',
  'heading:Visiting the museum',
  'text:We are open from 9:30 am to 6 pm, Tuesday to Sunday.',
  'text:Adult tickets cost €14 and children go free.',
  'text:Call us on 020 7946 0123 or write to desk@museum.test.',
  'text:Booking reference: QX-4471',
  'button:Like',
  'button:Share',
  'textarea:Add a comment [form=c]',
  'button:Post [form=c]',
]);

export const TASKS = page([
  'heading:My tasks',
  'textfield:What needs doing?',
  'button:Add',
  table(
    ['Task'],
    [['Water the plants'], ['Call the dentist'], ['Pay rent'], ['Buy oat milk']],
    ['checkbox:', 'button:Remove'],
  ),
  'button:Clear completed',
]);

export const PLAIN_FIELDS = page(['textfield:', 'button:Submit']);

export const OPTIONS = page([
  ...['Apple', 'Banana', 'Carrot', 'Trout', 'Oak'].map((name) => `checkbox:${name}`),
  'button:Submit',
  'button:cancel',
  'button:Ok',
]);

export const NOTICE = page([
  'heading:Weekly notes',
  'text:The meeting moved to room 14B. Bring the signed form.',
  'text:Total due: $48.20',
  table(
    ['Name', 'Team', 'Age'],
    [
      ['Ada', 'Red', '36'],
      ['Ben', 'Blue', '52'],
      ['Cy', 'Red', '19'],
    ],
  ),
  'textfield:Answer',
  'button:Send',
]);
