/** GNOME Contacts on a local address book of made-up people. */
import { tool, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { type Facts, sqliteRows, watchFacts } from './facts.ts';
import { settingsAre } from './gtk-home.ts';
import { rest } from './real-input.ts';
import { addSettings, GTK4 } from './second.ts';

const DATABASE = '.local/share/evolution/addressbook/system/contacts.db';
const SETTINGS = 'org/gnome/Contacts';
export const NOTE = 'Celia rang, her mobile is 01632 960377\n';

const PEOPLE = {
  'Amara Wickfen': ['EMAIL;TYPE=HOME:amara@example.org', 'TEL;TYPE=CELL:01632 960101', 'BDAY:1988-06-14'],
  'Bruno Tarnwick': ['EMAIL;TYPE=WORK:bruno@example.org', 'TEL;TYPE=CELL:01632 960102'],
  'Celia Oakmarsh': ['EMAIL;TYPE=HOME:celia@example.org', 'EMAIL;TYPE=WORK:celia.old@example.net'],
  'Dev Ashgrove': ['TEL;TYPE=CELL:01632 960104', 'NOTE:Plumber'],
  'Quickcab Taxis': ['TEL;TYPE=WORK,VOICE:01632 960105'],
};

/** A book stays open only for the connection that opened it, so separate calls of `gdbus` would not do. */
const ADD_CARDS = `
import sys
from gi.repository import Gio, GLib
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
def call(name, path, interface, method, arguments):
    return bus.call_sync(name, path, 'org.gnome.evolution.dataserver.' + interface, method, arguments, None, 0, 60000)
path, name = call('org.gnome.evolution.dataserver.AddressBook10', '/org/gnome/evolution/dataserver/AddressBookFactory',
    'AddressBookFactory', 'OpenAddressBook', GLib.Variant('(s)', ['system-address-book']))
call(name, path, 'AddressBook', 'Open', None)
call(name, path, 'AddressBook', 'CreateContacts', GLib.Variant('(asu)', [sys.argv[1:], 0]))
`;

function card(name: string, lines: string[]): string {
  const names = [`FN:${name}`, `N:${name.split(' ').reverse().join(';')};;;`];
  return ['BEGIN:VCARD', 'VERSION:3.0', ...names, ...lines, 'END:VCARD', ''].join('\r\n');
}

/** The name, and a line for each detail such as `Dev Ashgrove: TEL 01632960104 CELL`. */
function factsOf(vcard: string): string[] {
  const text = vcard.replace(/\r?\n /g, '');
  const name = /^FN:(.*)$/m.exec(text)?.[1] ?? '';
  const details = text.matchAll(/^(EMAIL|TEL|BDAY|NOTE|NICKNAME|URL|ADR|ORG|TITLE)(;[^:]*)?:(.+)$/gm);
  const lines = [...details].map(([, field, parameters = '', value = '']) => {
    const kind = /\b(HOME|WORK|CELL)\b/.exec(parameters.toUpperCase())?.[1] ?? '';
    return `${name}: ${field} ${field === 'TEL' ? value.replaceAll(' ', '') : value.trim()} ${kind}`.trim();
  });
  return [name, ...lines];
}

export interface Book extends Facts {
  sortedBySurname(expected: boolean): void;
  /** Gives a deletion time to be carried out, which is only when the offer to cancel it has gone. */
  deletionsDone(): Promise<unknown>;
}

export async function openContacts(stage: Stage): Promise<Book> {
  stage.write('Downloads/farah.vcf', card('Farah Linmoor', ['EMAIL;TYPE=HOME:farah@example.org']));
  stage.write('.config/user-dirs.dirs', 'XDG_DOWNLOAD_DIR="$HOME/Downloads"\nXDG_DOCUMENTS_DIR="$HOME/Documents"\n');
  stage.write('Documents/note.txt', NOTE);
  const cards = Object.entries(PEOPLE).map(([name, lines]) => card(name, lines));
  await tool(stage.desktop, '/usr/bin/python3', '-c', ADD_CARDS, ...cards);
  addSettings(
    stage,
    SETTINGS,
    'did-initial-setup=true',
    'sort-on-surname=false',
    'window-width=900',
    'window-height=800',
  );
  await stage.program([...GTK4, 'gnome-contacts'], /^Contacts$/);
  await rest();

  const saved = () => sqliteRows(stage.path(DATABASE), 'select vcard from folder_id');
  const facts = watchFacts(() =>
    saved()
      .flatMap(factsOf)
      // A second copy of a card or of a detail is a change too.
      .map((line, place, all) => (all.indexOf(line) === place ? line : `${line} again`)),
  );
  return {
    ...facts,
    deletionsDone: () => until('a contact to be deleted', () => saved().length < cards.length, 8_000),
    sortedBySurname: (expected) =>
      settingsAre(stage, SETTINGS, { 'sort-on-surname': 'false' }, { 'sort-on-surname': String(expected) }),
  };
}
