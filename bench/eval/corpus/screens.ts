/** What the corpus is recorded from. A screen named `family.state` is another state of the same family. */
import { tool, windowTitled } from '../../../e2e/harness/desktop.ts';
import { BUDGET, DOCUMENTS } from '../goals/props.ts';
import { calculator, dialog, editor, fileManager, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import type { Stage } from '../stage/stage.ts';

export type Arrange = (stage: Stage) => Promise<unknown>;

const PLAIN_PAGES =
  `agenda bank basket board contacts drive enquiry expenses help home invoices kiosk login mail members
  music order pizza posts settings shop todo travel wizard writer`.split(/\s+/);

/** A page, after a script has put it in another state. */
function pageAfter(name: string, script: string): Arrange {
  return async (stage) => {
    await stage.page(name);
    await stage.browser.evaluate(`void (${script})`);
  };
}

const minutes: Arrange = (stage) => editor(stage, 'minutes.txt', 'Team agenda for Monday\nRoom: 204\nBring laptops.\n');

function editorDialog(chord: string, title: RegExp): Arrange {
  return async (stage) => {
    await minutes(stage);
    await tool(stage.desktop, 'xdotool', 'key', chord);
    await windowTitled(stage.desktop, title);
  };
}

function zenity(title: string, ...args: string[]): Arrange {
  return (stage) => dialog(stage, title, ...args);
}

export const PAGE_SCREENS: Record<string, Arrange> = {
  ...Object.fromEntries(PLAIN_PAGES.map((name): [string, Arrange] => [name, (stage) => stage.page(name)])),
  news: (stage) => stage.page('news', '#read'),
  'news.consent': (stage) => stage.page('news'),
  'mail.reading': pageAfter('mail', "read('Your booking is confirmed')"),
  'mail.draft': pageAfter('mail', "write_('new', '', '')"),
  'posts.confirming': pageAfter('posts', "$('#sure').showModal()"),
  'settings.notifications': pageAfter('settings', "$('[aria-controls=alerts]').click()"),
  'settings.privacy': pageAfter('settings', "$('[aria-controls=privacy]').click()"),
  'wizard.plan': pageAfter('wizard', "show('two')"),
};

export const PROGRAM_SCREENS: Record<string, Arrange> = {
  galculator: calculator,
  mousepad: minutes,
  'mousepad.replace': editorDialog('ctrl+r', /Replace/),
  'mousepad.save-as': editorDialog('ctrl+shift+s', /Save As/),
  pcmanfm: (stage) => fileManager(stage, DOCUMENTS),
  'zenity.form': zenity(
    'Visitor',
    ...['--forms', '--add-entry=Full name', '--add-entry=Company', '--add-combo=Meal'],
    '--combo-values=Meat|Fish|Vegetarian',
  ),
  'zenity.list': zenity(
    'Destination',
    ...['--list', '--height=320', '--column=City', '--column=Country'],
    ...'Lisbon Portugal Oslo Norway Kyoto Japan Quito Ecuador'.split(' '),
  ),
  'zenity.checklist': zenity(
    'Backup',
    ...['--list', '--checklist', '--height=320', '--column=Back up', '--column=Folder'],
    ...'TRUE Documents FALSE Music FALSE Pictures FALSE Videos'.split(' '),
  ),
  'zenity.scale': zenity('Display', '--scale', '--text=Brightness', '--value=20'),
  'zenity.question': zenity('Updates', '--question', '--text=Restart now to finish updating?'),
  xterm: (stage) => terminal(stage, 'Build finished\nWarnings: 3\nServer port: 8443\nWorkers: 12\n'),
  calc: (stage) => spreadsheet(stage, 'budget', BUDGET),
};
