import { app } from 'electron';

/** The words that start this very app with a flag, with no need of a `PATH`. */
export function ownCommand(flag: string): [program: string, ...args: string[]] {
  const program = process.env.APPIMAGE ?? process.execPath;
  const unsandboxed = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return [program, ...(app.isPackaged ? [] : [app.getAppPath()]), ...unsandboxed, flag];
}
