import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { autostartEntry } from './autostart-entry.ts';
import { ownCommand } from './own-command.ts';

const AT_LOGIN = '--at-login';

export function startedAtLogin(): boolean {
  return (
    process.argv.includes(AT_LOGIN) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}

/** Electron has login items for macOS only. Linux desktops read an autostart folder. */
export async function setLaunchAtLogin(openAtLogin: boolean): Promise<void> {
  if (process.platform === 'darwin') return app.setLoginItemSettings({ openAtLogin });
  const file = join(app.getPath('appData'), 'autostart', 'farthing.desktop');
  if (!openAtLogin) return rm(file, { force: true });
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, autostartEntry(ownCommand(AT_LOGIN)));
}
