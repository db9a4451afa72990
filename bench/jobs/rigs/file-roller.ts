import { deepStrictEqual, ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Stage } from '../../eval/stage/stage.ts';
import { type Files, homeWith, picture } from './home-files.ts';
import { rest } from './real-input.ts';

export const ZIP = 'Documents/handover.zip';
export const NOTE = ['Documents/note.txt', 'Accountant wants the budget file called costs-BW-0417.csv\n'] as const;
export const RECEIPTS = { 'jan.txt': '41.20\n', 'feb.txt': '18.75\n' };
export const TEXTS = {
  'readme.txt': 'Handover for Brindle Works\n',
  'budget.csv': 'paint,120\n',
  'debug.log': 'started\n',
  'contracts/lease.txt': 'Lease ends 2026-03-31\n',
  'contracts/cleaning.txt': 'Cleaning on Fridays\n',
  'contracts/insurance.txt': 'Policy 5521\n',
  'drafts/plan-old.txt': 'Old plan\n',
};
const FOLDERS = { DESKTOP: 'Desktop', DOCUMENTS: 'Documents', DOWNLOAD: 'Downloads', PICTURES: 'Pictures' };

/** Prints an archive's files as JSON. With a password, a file that is not encrypted is an error. */
const READ_ARCHIVE = `
import json, os, subprocess, sys, tarfile, zipfile
path, password = sys.argv[1:]
if path.endswith('.tar.gz'):
    tar = tarfile.open(path, 'r:gz')
    files = [(one.name, tar.extractfile(one).read()) for one in tar if one.isfile()]
else:
    archive = zipfile.ZipFile(path)
    entries = [one for one in archive.infolist() if not one.is_dir()]
    if password and not all(one.flag_bits & 1 for one in entries): sys.exit('A file is not encrypted.')
    decrypt = lambda one: subprocess.check_output(['7z', 'x', '-so', '-p' + password, path, one.filename])
    files = [(one.filename, decrypt(one) if password else archive.read(one)) for one in entries]
print(json.dumps({os.path.normpath(name): data.decode('latin1') for name, data in files}))
`;

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [folder + name, content]));

/** The bytes of the archive that `command` writes when it is given the names of these files. */
function packed(stage: Stage, files: Files, command: string, ...flags: string[]): string {
  const folder = mkdtempSync(join(stage.desktop.folder, 'pack-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, 'latin1');
  }
  execFileSync(command, [...flags, 'packed.out', ...Object.keys(files)], { cwd: folder });
  return readFileSync(join(folder, 'packed.out'), 'latin1');
}

export async function openHandover(stage: Stage) {
  const handover: Files = {
    ...TEXTS,
    'images/logo.png': await picture(stage, 'png', 'teal'),
    'images/shopfront.png': await picture(stage, 'png', 'orange'),
  };
  const templates = { 'letter.txt': 'Dear customer\n', 'invoice.txt': 'Invoice no.\n' };
  const home = homeWith(stage, {
    'Desktop/': '',
    'Pictures/': '',
    [ZIP]: packed(stage, handover, 'zip', '-q'),
    [NOTE[0]]: NOTE[1],
    'Documents/minutes.txt': 'Met on Tuesday\n',
    'Documents/terms.txt': 'Pay in 30 days\n',
    ...under('Documents/receipts/', RECEIPTS),
    'Downloads/templates.tar.gz': packed(stage, templates, 'tar', '-czf'),
  });
  const places = Object.entries(FOLDERS).map(([key, name]) => `XDG_${key}_DIR="$HOME/${name}"\n`);
  stage.write('.config/user-dirs.dirs', places.join(''));
  // As a first login has them, so that file pickers list them.
  const bookmarks = ['Documents', 'Downloads', 'Pictures'].map((name) => `file://${stage.path(name)}\n`);
  stage.write('.config/gtk-3.0/bookmarks', bookmarks.join(''));
  await stage.program(['file-roller', stage.path(ZIP)], /^handover\.zip/);
  await rest();

  const filesIn = (archive: string, password = ''): Files => {
    ok(existsSync(stage.path(archive)), `${archive} is missing.`);
    const args = ['-c', READ_ARCHIVE, stage.path(archive), password];
    return JSON.parse(execFileSync('/usr/bin/python3', args, { encoding: 'utf8', stdio: 'pipe' }));
  };
  return {
    home,
    handover,
    filesIn,
    /** Throws unless the archive is the handover but for these files, and nothing else in the home has changed. */
    holdsHandover(archive: string, changes: Record<string, string | null> = {}) {
      const expected = Object.entries({ ...handover, ...changes }).filter(([, content]) => content !== null);
      const found = filesIn(archive);
      deepStrictEqual(found, Object.fromEntries(expected), `${archive} holds ${Object.keys(found).join(', ')}.`);
      home.changed({ [archive]: /^/ });
    },
  };
}
