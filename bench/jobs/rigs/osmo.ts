/** Osmo with a few tasks, contacts and notes, which it writes to XML files after every change. */
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { same } from './browser-profile.ts';

type Fields = Record<string, string | number>;

const DATA = '.local/share/osmo';
const TASKS_FILE = `${DATA}/tasks_entries.xml`;
const CONTACTS_FILE = `${DATA}/contacts_records.xml`;
const NOTES_FILE = `${DATA}/notes_entries.xml`;
/** Days are counted from 1 January of the year 1. */
const TODAY = Math.floor(Date.now() / 86_400_000) + 719_163;
const PRIORITY = { Low: 0, Medium: 1, High: 2 };

export const task = (summary: string, category: string, priority: keyof typeof PRIORITY, due_date = 0): Fields => ({
  summary,
  category,
  priority: PRIORITY[priority],
  due_date,
  status: 0,
});

export const LIBRARY = task('Return library books', 'Home', 'Low');
export const TASKS = [
  task('Renew car insurance', 'Home', 'High', TODAY + 12),
  task('Send quarterly report', 'Work', 'High', TODAY + 20),
  task('Book dentist appointment', 'Home', 'Medium'),
  LIBRARY,
  task('Order printer toner', 'Work', 'Low'),
];

export const GREG: Fields = { group: 'Trades', first_name: 'Greg', last_name: 'Tolley', cell_phone_1: '07700 900871' };
export const CONTACTS: Fields[] = [
  { group: 'Friends', first_name: 'Helen', last_name: 'Marsh', email_1: 'helen@example.org' },
  GREG,
  {
    group: 'Work',
    first_name: 'Omar',
    last_name: 'Haddad',
    work_phone_1: '020 7946 0318',
    cell_phone_1: '07700 900122',
  },
];

export const NOTES = {
  'Holiday ideas': 'Lisbon in May\nWalking in the Lakes',
  'Shopping list': 'bread\neggs\ncoffee',
};

const tag = (name: string, ...content: (string | number)[]) => `<${name}>${content.join('')}</${name}>`;
const element = (name: string, fields: Fields) =>
  tag(name, ...Object.entries(fields).map(([field, value]) => tag(field, value)));
const names = (...list: string[]) => list.map((name) => tag('name', name));
const noteFile = (index: number) => `${String(index + 1).padStart(8, '0')}.osm`;

function seed(stage: Stage): void {
  const write = (file: string, root: string, ...content: string[]) =>
    stage.write(file, `<?xml version="1.0" encoding="utf-8"?>\n${tag(root, ...content)}\n`);
  const general = {
    save_data_after_modification: 1,
    enable_systray: 0,
    enable_tooltips: 1,
    window_size_x: 1200,
    window_size_y: 780,
  };
  // By default the lists are too narrow to show their columns.
  const panes = ['tasks', 'contacts'].map((name) => element(name, { pane_pos: 750 }));
  write('.config/osmo/config.xml', 'osmo_config', element('general', general), ...panes);
  const categories = ['Home', 'Work'].map((name) => `<name calendar="1" tasks="1">${name}</name>`);
  const tasks = TASKS.map((one, index) =>
    element('entry', { id: index + 1, due_time: -1, start_date: TODAY - 3, repeat_day: 127, ...one }),
  );
  write(TASKS_FILE, 'osmo_tasks', tag('category_entries', ...categories), tag('tasks_entries', ...tasks));
  write(
    CONTACTS_FILE,
    'osmo_contacts',
    tag('contacts_groups', ...names('Friends', 'Trades', 'Work')),
    tag('contacts_records', ...CONTACTS.map((one) => element('record', one))),
  );
  const notes = Object.entries(NOTES).map(([name, text], index) => {
    stage.write(`${DATA}/notes/${noteFile(index)}`, text);
    const dates = { last_changes_date: TODAY - 3, last_changes_time: 0, create_date: TODAY - 3, create_time: 0 };
    return element('entry', { name, category: 'Home', ...dates, fontname: 'Sans 12', filename: noteFile(index) });
  });
  write(NOTES_FILE, 'osmo_notes', tag('category_entries', ...names('Home')), tag('notes_entries', ...notes));
}

/** The fields that are not empty, of each element of this name. */
const recordsOf = (xml: string, name: string): Fields[] =>
  [...xml.matchAll(new RegExp(`<${name}\\b[^>]*>(.*?)</${name}>`, 'gs'))].map(([, body = '']) =>
    Object.fromEntries([...body.matchAll(/<(\w+)>([^<]+)<\/\1>/g)].map(([, field, value]) => [field, value])),
  );

const taskLine = ({ summary, category, priority, due_date, status }: Fields) =>
  [String(summary).toLowerCase(), category, priority, due_date, status].join('|');

/** Any of the four places for a number or an address will do, with or without spaces. */
const contactLine = (fields: Fields) =>
  Object.entries(fields)
    .filter(([field, value]) => field !== 'id' && String(value) !== '0')
    .map(([field, value]) => `${field.replace(/_\d$/, '')}=${String(value).replaceAll(' ', '')}`)
    .sort()
    .join('|');

export async function openOsmo(stage: Stage) {
  seed(stage);
  const { window } = await stage.program(['osmo'], /^Osmo/i);
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-b', 'add,maximized_vert,maximized_horz');
  return {
    /** Throws unless it holds exactly these. What is left out has to be as at the start. */
    holds({ tasks = TASKS, contacts = CONTACTS, notes = NOTES } = {}) {
      same('The tasks are', recordsOf(stage.read(TASKS_FILE), 'entry').map(taskLine), tasks.map(taskLine));
      const cards = recordsOf(stage.read(CONTACTS_FILE), 'record');
      same('The contacts are', cards.map(contactLine), contacts.map(contactLine));
      const texts = recordsOf(stage.read(NOTES_FILE), 'entry').map(({ name, filename }) => {
        const text = stage.read(`${DATA}/notes/${String(filename).split('/').at(-1)}`);
        return `${name}: ${text.trimEnd().toLowerCase()}`;
      });
      const wanted = Object.entries(notes).map(([name, text]) => `${name}: ${text.toLowerCase()}`);
      same('The notes are', texts, wanted);
    },
  };
}
