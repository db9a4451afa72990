/** Ark on a club's zip, with the files that its jobs need around it. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tool, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { watchFacts } from './facts.ts';
import { picture } from './home-files.ts';
import { hasKdeSetting } from './kde-files.ts';
import { rest } from './real-input.ts';

export const PASSWORD = 'pebble-49';
const FOLDERS = ['Desktop', 'Documents', 'Downloads', 'Pictures'];
const LOOSE = {
  'Documents/june.txt': 'June minutes',
  'Documents/poster.txt': 'Summer fair',
  'Documents/rota.txt': 'Kofi opens up',
  'Downloads/members.csv': 'Ines,Kofi,Wren,Sol',
};

/** Prints the files of a zip or a gzipped tar as pairs of name and bytes, and a zip's comment if it has one. */
const READ_ARCHIVE = `
import json, sys, tarfile, zipfile
if sys.argv[1].endswith('.zip'):
    it = zipfile.ZipFile(sys.argv[1])
    files = [(one.filename, it.read(one, sys.argv[2].encode())) for one in it.infolist() if not one.is_dir()]
    files += [('(comment)', it.comment)] if it.comment else []
else:
    it = tarfile.open(sys.argv[1], 'r:gz')
    files = [(one.name, it.extractfile(one).read()) for one in it if one.isfile()]
print(json.dumps([(name, data.decode('latin1')) for name, data in files]))
`;

/** A picture is told by its digest. */
const told = (bytes: string) =>
  bytes.startsWith('\x89PNG') ? createHash('sha1').update(bytes).digest('hex') : bytes.trim();

function zip(stage: Stage, name: string, files: Record<string, string>, ...flags: string[]): void {
  for (const [path, bytes] of Object.entries(files)) stage.write(`packing/${path}`, Buffer.from(bytes, 'latin1'));
  execFileSync('zip', ['-qr', ...flags, stage.path(name), '.'], { cwd: stage.path('packing') });
  rmSync(stage.path('packing'), { recursive: true });
}

function factsOf(stage: Stage, name: string): string[] {
  const path = stage.path(name);
  if (statSync(path).isDirectory()) return readdirSync(path).flatMap((one) => factsOf(stage, `${name}/${one}`));
  if (!/\.(zip|tar\.gz)$/.test(name)) return [`${name}: ${told(readFileSync(path, 'latin1'))}`];
  const listed = execFileSync('/usr/bin/python3', ['-c', READ_ARCHIVE, path, PASSWORD], { encoding: 'utf8' });
  return (JSON.parse(listed) as [string, string][]).map(([one, bytes]) => `${name}/${one}: ${told(bytes)}`);
}

/** Its facts are `<path from the home>: <content>`, and an archive counts as a folder. */
export async function openArchive(stage: Stage) {
  for (const name of FOLDERS) mkdirSync(stage.path(name));
  const places = FOLDERS.map(
    (name) => `XDG_${name.replace('Downloads', 'Download').toUpperCase()}_DIR="$HOME/${name}"\n`,
  );
  stage.write('.config/user-dirs.dirs', places.join(''));
  for (const [name, text] of Object.entries(LOOSE)) stage.write(name, `${text}\n`);
  const club = {
    'members.csv': 'Ines,Kofi,Wren\n',
    'agenda.txt': 'Next meeting is in the Willow Room\n',
    'agenda.bak': 'old agenda\n',
    'minutes/april.txt': 'April minutes\n',
    'minutes/may.txt': 'May minutes\n',
    'photos/picnic.png': await picture(stage, 'png', 'green'),
    'photos/stall.png': await picture(stage, 'png', 'orange'),
  };
  zip(stage, 'Documents/club.zip', club);
  zip(stage, 'Downloads/accounts.zip', { 'ledger.csv': 'fees,210\n' }, '-P', PASSWORD);
  // A preview's first window is otherwise too small to show a line.
  stage.write('.config/arkrc', '[Viewer]\n1280x900 screen: Height=500\n1280x900 screen: Width=700\n');
  const { child, window } = await stage.program(['ark', stage.path('Documents/club.zip')], /^club\.zip.*Ark$/);
  await rest();

  const inHome = () => readdirSync(stage.path('')).filter((name) => !name.startsWith('.'));
  return {
    ...watchFacts(() => inHome().flatMap((name) => factsOf(stage, name))),
    /** Closes Ark, which only then saves its settings. */
    async panelIsHidden() {
      await tool(stage.desktop, 'wmctrl', '-ic', String(window)).catch(() => {});
      await until('Ark to close', () => child.exitCode !== null, 15_000);
      hasKdeSetting(stage, 'arkrc', 'MainWindow', 'showInfoPanel', 'false');
    },
    /** What each file of the zip held at the start, as facts tell it. */
    club: Object.fromEntries(Object.entries(club).map(([name, bytes]) => [name, told(bytes)])),
  };
}
