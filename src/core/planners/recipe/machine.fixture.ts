import { loadCatalogue } from '../../../host/script/recipe-files.ts';
import { describeMove } from '../../act/move.ts';
import { screenOf } from '../../act/screen.fixture.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { progressOf } from '../../ports.ts';
import type { Machine } from '../../script/machine.ts';
import { nameOf, parentOf } from '../../script/posix-path.ts';
import { readGoal } from '../embedded/read/read-goal.ts';
import { offersFor } from './offers.ts';

/** A name that ends in a slash is a folder. */
const DISK = [
  ...['Desktop/', 'Documents/', 'Downloads/', 'Music/', 'Pictures/', 'Documents/Archive/', 'Documents/Old stuff/'],
  ...['report.txt', 'notes.txt', 'tax 2025.pdf', 'Отчёт.odt', 'plan.md', 'plan.pdf'].map((name) => `Documents/${name}`),
  ...['Downloads/notes.txt', 'Downloads/photo.jpg', 'Music/playlist.m3u', 'Desktop/draft'],
].map((entry) => `/home/u/${entry}`);

export function machineOf(overrides: Partial<Machine> = {}): Machine {
  const paths = DISK.map((entry) => entry.replace(/\/$/, ''));
  return {
    home: '/home/u',
    usualFolders: async () =>
      new Map(['Desktop', 'Documents', 'Downloads', 'Music', 'Pictures'].map((n) => [n.toLowerCase(), `/home/u/${n}`])),
    list: async (folder) => paths.filter((path) => parentOf(path) === folder).map(nameOf),
    kindOf: async (path) =>
      DISK.includes(`${path}/`) || path === '/home/u' ? 'folder' : DISK.includes(path) ? 'file' : null,
    probe: async () => ({ installed: true, running: true, scriptable: true, consent: 'granted' }),
    instances: async () => [{ name: 'vlc', pid: 77, active: true }],
    read: async () => null,
    installedApps: async () => ['GIMP', 'Calendar'],
    commandsOf: async () => [],
    ...overrides,
  };
}

export function windowOf(app: string, items: string[] = [], more: Partial<Snapshot> = {}, appId?: string): Snapshot {
  const screen = screenOf(items, { app });
  return { ...screen, target: { ...screen.target, appId: appId ?? screen.target.appId }, reach: 'all', ...more };
}

export const BARE: Snapshot = { ...screenOf([]), app: '', window: '', target: null };
export const FILES = windowOf(
  'PCManFM',
  ['textfield:Location=/home/u/Documents [chrome]', 'listitem:report.txt [selected]'],
  {
    window: 'Documents',
  },
);
export const page = (...items: string[]) => windowOf('Chromium', items, { url: 'https://site.example/' });

const catalogues = { linux: await loadCatalogue(null, 'linux'), darwin: await loadCatalogue(null, 'darwin') };

/** What is offered for each clause, as people read it, with the home folder as `~`. */
export async function offered(
  goal: string,
  snapshot: Snapshot,
  { platform = 'linux', machine = {}, notice = () => {} } = {},
) {
  const now = new Date(2027, 0, 15, 12).getTime();
  const situation = { goal, guidance: [], snapshot, history: [], platform, now, locale: 'en-US', timeZone: 'UTC' };
  const context = {
    catalogue: catalogues[platform],
    machine: machineOf(machine),
    progress: progressOf(undefined, notice),
  };
  const offers = await Promise.all(readGoal(goal).clauses.map((clause) => offersFor(clause, situation, context)));
  const texts = offers.flat().map(({ move }) => describeMove(move));
  return texts.join('; ').replaceAll('/home/u', '~').replaceAll('script ', '').replaceAll('"', '');
}
