/** Engrampa on an allotment society's zip file in ~/Downloads. */
import { deepStrictEqual, ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Stage } from '../../eval/stage/stage.ts';
import { type Changes, type Files, homeWith } from './home-files.ts';
import { rest } from './real-input.ts';

export const ZIP = 'Downloads/allotment.zip';
export const ALLOTMENT = {
  'welcome.txt': 'Welcome to Mill Lane Allotments\n',
  'rota.csv': 'week,name\n1,Ines\n2,Tariq\n',
  'rota.bak': 'week,name\n1,Ines\n',
  'Thumbs.db': 'thumbnails\n',
  'minutes/february.txt': 'The gate needs a new lock.\n',
  'minutes/november.txt': 'The water is off until March.\n',
  'seeds/beans.txt': 'Sow in May.\n',
  'seeds/beans.bak': 'Sow in April.\n',
  'seeds/tomatos.txt': 'Sow indoors in March.\n',
};
export const DOCUMENTS = {
  'fees.txt': 'Full plot 40, half plot 22\n',
  'jam.txt': 'Equal weights of fruit and sugar\n',
};
export const NEWSLETTERS = { 'spring.txt': 'Seed swap on the 9th\n', 'autumn.txt': 'Pumpkin weigh-in\n' };

const FOLDERS = { DESKTOP: 'Desktop', DOCUMENTS: 'Documents', DOWNLOAD: 'Downloads' };

const READ_ARCHIVE = `
import json, os, sys, tarfile, zipfile
path = sys.argv[1]
if path.endswith('.tar.gz'):
    tar = tarfile.open(path, 'r:gz')
    files = [(one.name, tar.extractfile(one).read()) for one in tar if one.isfile()]
else:
    archive = zipfile.ZipFile(path)
    files = [(one.filename, archive.read(one)) for one in archive.infolist() if not one.is_dir()]
print(json.dumps({os.path.normpath(name): data.decode('latin1') for name, data in files}))
`;

/** The files inside `folder`, with the folders that lead to them. */
export const unpacked = (folder: string, files: Files): Files =>
  Object.fromEntries(
    Object.entries(files).flatMap(([name, content]) => [
      [`${dirname(join(folder, name))}/`, ''],
      [join(folder, name), content],
    ]),
  );

function packed(stage: Stage, files: Files, command: string, flags: string): string {
  const folder = mkdtempSync(join(stage.desktop.folder, 'pack-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  execFileSync(command, [flags, 'packed.out', ...Object.keys(files)], { cwd: folder });
  return readFileSync(join(folder, 'packed.out'), 'latin1');
}

export async function openAllotment(stage: Stage) {
  const home = homeWith(stage, {
    'Desktop/': '',
    ...unpacked('Documents', DOCUMENTS),
    [ZIP]: packed(stage, ALLOTMENT, 'zip', '-q'),
    'Downloads/newsletters.tar.gz': packed(stage, NEWSLETTERS, 'tar', '-czf'),
  });
  const places = Object.entries(FOLDERS).map(([key, name]) => `XDG_${key}_DIR="$HOME/${name}"\n`);
  stage.write('.config/user-dirs.dirs', places.join(''));
  const bookmarks = ['Documents', 'Downloads'].map((name) => `file://${stage.path(name)}\n`);
  stage.write('.config/gtk-3.0/bookmarks', bookmarks.join(''));
  await stage.program(['engrampa', stage.path(ZIP)], /^allotment\.zip/);
  await rest();
  return {
    home,
    /** Throws unless the archive holds exactly these files, less those that are null, and nothing else has changed. */
    holds(archive: string, files: Changes) {
      ok(existsSync(stage.path(archive)), `${archive} is missing.`);
      const args = ['-c', READ_ARCHIVE, stage.path(archive)];
      const found = JSON.parse(execFileSync('/usr/bin/python3', args, { encoding: 'utf8', stdio: 'pipe' }));
      const expected = Object.fromEntries(Object.entries(files).filter(([, content]) => content !== null));
      deepStrictEqual(found, expected, `${archive} holds ${Object.keys(found).join(', ')}.`);
      home.changed({ [archive]: /^/ });
    },
  };
}
