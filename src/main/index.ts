import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { app, dialog, Menu } from 'electron';
import { Fault, faultOf, messageOf } from '../core/errors.ts';
import type { RunEvent } from '../core/run/events.ts';
import { homeFolder } from '../host/paths.ts';
import { makePrivateFolder } from '../host/storage/private-files.ts';
import { Farthing } from './farthing.ts';
import { serveWindows } from './handlers.ts';
import { startedAtLogin } from './login-item.ts';
import { registerPageScheme, servePages } from './pages.ts';

// Not strict, because Chromium's own switches stand among ours.
const { values: flags } = parseArgs({
  args: process.argv.slice(1),
  options: {
    goal: { type: 'string' },
    app: { type: 'string' },
    unattended: { type: 'boolean' },
    mcp: { type: 'boolean' },
    'mcp-config': { type: 'boolean' },
  },
  strict: false,
});
const forMcp = flags.mcp || flags['mcp-config'];
const text = (flag: string | boolean | undefined) => (typeof flag === 'string' ? flag : undefined);

function print(event: RunEvent): void {
  process.stdout.write(`${JSON.stringify(event)}\n`);
}

function printRefusal(error: unknown): void {
  const { kind, message } = faultOf(error);
  print({
    type: 'end',
    outcome: 'error',
    reason: message,
    steps: 0,
    usd: 0,
    answer: null,
    run: '',
    notReady: kind === 'not-ready',
  });
}

function keepProfileIn(name: string): void {
  const folder = join(homeFolder(), 'app', name);
  makePrivateFolder(folder);
  app.setPath('userData', folder);
}

/** There is one app for each home and display, and Electron's lock goes by the profile's folder. */
function claimInstance(): boolean {
  const display = process.platform === 'linux' ? process.env.DISPLAY?.replace(/\.\d+$/, '').replace(/\W/g, '') : '';
  keepProfileIn(display || 'main');
  return app.requestSingleInstanceLock();
}

/** Beside the running app, with no window and no lock. */
async function answerMcpFlags(): Promise<void> {
  keepProfileIn('mcp');
  app.disableHardwareAcceleration();
  const { printMcpConfig, relayMcp } = await import('./mcp.ts');
  await (flags['mcp-config'] ? printMcpConfig() : relayMcp());
  app.exit();
}

function closeOnQuit(farthing: Farthing): void {
  let closing = false;
  app.on('window-all-closed', () => {});
  // A run has to let go of its keys and close its record first.
  app.on('before-quit', (event) => {
    event.preventDefault();
    if (!closing) void farthing.close().finally(() => app.exit());
    closing = true;
  });
}

async function main(): Promise<void> {
  // Whoever started the app may have stopped reading.
  process.stdout.on('error', () => {});
  if (forMcp) return answerMcpFlags();
  if (!claimInstance()) {
    if (flags.goal)
      printRefusal(new Fault('refused', 'Farthing is already running: use `farthing run`, or its panel.'));
    return app.exit(flags.goal ? 1 : 0);
  }
  registerPageScheme();
  // The pages load nothing from a network, so its service needs no process of its own.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
  // On macOS the editing keys work only through a menu.
  const macMenu = Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }]);
  Menu.setApplicationMenu(process.platform === 'darwin' ? macMenu : null);
  await app.whenReady();
  app.dock?.hide();
  servePages();
  const farthing = new Farthing();
  serveWindows(farthing);
  closeOnQuit(farthing);
  await farthing.start();
  // The notch can hide the tray icon, so opening the app again opens the panel.
  app.on('second-instance', () => farthing.openPanel());
  app.on('activate', () => farthing.openPanel());

  if (flags.goal !== undefined) {
    const request = { goal: text(flags.goal) ?? '', app: text(flags.app), attended: !flags.unattended };
    await farthing.runs.start({ ...request, mode: 'go' }, print).catch((error) => {
      printRefusal(error);
      farthing.state.notify({ id: 'goal', text: messageOf(error) });
      farthing.openPanel();
    });
  } else if (!startedAtLogin() || farthing.blocked || farthing.state.now.notices.length > 0) farthing.openPanel();
}

main().catch((error) => {
  console.error(messageOf(error));
  if (flags.goal) printRefusal(error);
  else if (!forMcp) dialog.showErrorBox('Farthing could not start', messageOf(error));
  app.exit(3);
});
