import { once } from 'node:events';
import { basename, join } from 'node:path';
import type { Command } from 'commander';
import { Fault } from '../../core/errors.ts';
import { browserFlags } from '../../host/browser-flags.ts';
import { PrivateDesktop } from '../../host/private-desktop.ts';
import { print, shellWord, tell } from '../output.ts';
import { interruption } from '../terminal.ts';

const POINTING = [
  'DISPLAY',
  'DBUS_SESSION_BUS_ADDRESS',
  'XDG_RUNTIME_DIR',
  'XDG_SESSION_TYPE',
  'ACCESSIBILITY_ENABLED',
];

async function keepDesktop([program, ...args]: string[]): Promise<void> {
  const signal = interruption();
  const desktop = await PrivateDesktop.start({ tray: true });
  try {
    if (program) {
      const browser = /^(chromium|google-chrome)/.test(basename(program));
      const flags = browser ? browserFlags(join(desktop.folder, 'profile'), true) : [];
      const child = desktop.launch(program, [...flags, ...args], { cwd: process.cwd() });
      if (child.pid === undefined)
        throw new Fault('usage', `'${program}' could not be started: check that it is installed.`);
    }
    tell('A private desktop is running. To point commands at it, paste this into another terminal:\n');
    print(
      [
        ...POINTING.map((name) => `export ${name}=${shellWord(desktop.variables[name] ?? '')}`),
        'unset WAYLAND_DISPLAY',
      ].join('\n'),
    );
    tell('\nThen try `farthing observe`. Ctrl-C here ends the desktop and its programs.');
    const server = desktop.services.get('Xvfb');
    if (!signal.aborted && server) await Promise.race([once(signal, 'abort'), once(server, 'exit')]);
  } finally {
    await desktop.stop();
  }
}

export function addDesktop(program: Command): void {
  program
    .command('desktop')
    .description('keep a private Linux desktop running for trying things')
    .argument('[program...]', 'after --, a program to start on it, and its arguments')
    .action(keepDesktop);
}
