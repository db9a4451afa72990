import { expect, test } from 'vitest';
import { entryNamed, entryOfWindow, parseEntry, shortName, splitExec } from './desktop-entry.ts';

const entry = (id, ...lines) => parseEntry(id, ['[Desktop Entry]', 'Type=Application', ...lines].join('\r\n'));
const entries = [
  entry('org.xfce.mousepad-settings', 'Name=Text Editor Settings', 'Exec=mousepad --preferences'),
  entry(
    'org.xfce.mousepad',
    'Name=Mousepad',
    'GenericName=Text Editor',
    'Exec=mousepad %U',
    '[Desktop Action new]',
    'Name=New',
  ),
  entry('vim', 'Name=Vim', 'GenericName=Text Editor', 'Exec=vim', 'Terminal=true'),
  entry('galculator', 'Name=Galculator', 'Name[de]=Rechner', 'Categories=Utility;Calculator;', 'Exec=galculator'),
  entry('libreoffice-calc', 'Name=LibreOffice Calc', 'GenericName=Spreadsheet', 'Exec=libreoffice --calc'),
  entry('chromium', 'Name=Chromium Web Browser', 'GenericName=Web Browser', 'Exec=/usr/bin/chromium %U'),
];

test.each([
  ['MOUSEPAD', 'org.xfce.mousepad'],
  ['text editor', 'org.xfce.mousepad'],
  ['calculator', 'galculator'],
  ['Rechner', 'galculator'],
  ['calc', 'libreoffice-calc'],
  ['browser', 'chromium'],
  ['vim', undefined],
  ['', undefined],
  ['mouse', undefined],
])("'%s' names %s", (query, id) => expect(entryNamed(entries, query)?.id).toBe(id));

test('a command is split into words as the specification says, and nothing is expanded', () => {
  expect(splitExec(String.raw`"/opt/my app" --say "a \"b\" \$c" 100%% %U --url=%u ; *`)).toEqual([
    '/opt/my app',
    '--say',
    'a "b" $c',
    '100%',
    ';',
    '*',
  ]);
});

test('a hidden or incomplete entry is no app', () => {
  expect([entry('a', 'Name=A', 'Exec=a', 'Hidden=true'), entry('b', 'Name=B')]).toEqual([null, null]);
});

test("a window gets its app's everyday name", () => {
  const name = (instance, className) => shortName(entryOfWindow(entries, instance, className), className);
  expect([name('chromium', 'Chromium'), name('libreoffice', 'libreoffice-calc'), name('mousepad', 'Mousepad')]).toEqual(
    ['Chromium', 'LibreOffice Calc', 'Mousepad'],
  );
});
