import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Platform } from '../../../native/protocol.ts';

async function filesIn(folders: string[], ending: string): Promise<{ folder: string; stem: string }[]> {
  const lists = folders.map(async (folder) =>
    (await readdir(folder).catch(() => []))
      .filter((file) => file.endsWith(ending))
      .map((file) => ({ folder, stem: file.slice(0, -ending.length) })),
  );
  return (await Promise.all(lists)).flat();
}

/** The names under which the apps in the user's menus can be launched. */
export async function installedApps(platform: Platform, home: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  if (platform === 'darwin') {
    const roots = ['/Applications', '/System/Applications', join(home, 'Applications')];
    const folders = roots.flatMap((root) => [root, join(root, 'Utilities')]);
    return (await filesIn(folders, '.app')).map(({ stem }) => stem);
  }
  const shared = (env.XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':');
  const folders = [env.XDG_DATA_HOME || join(home, '.local/share'), ...shared].map((root) =>
    join(root, 'applications'),
  );
  const names = (await filesIn(folders, '.desktop')).map(async ({ folder, stem }) => {
    const text = await readFile(join(folder, `${stem}.desktop`), 'utf8').catch(() => '');
    const name = /^Name\s*=\s*(.+)$/m.exec(text)?.[1];
    const unlisted = /^(?:NoDisplay|Hidden|Terminal)\s*=\s*true/m.test(text);
    return name && !unlisted ? [name.trim(), stem.replace(/.*\./, '')] : [];
  });
  return (await Promise.all(names)).flat();
}
