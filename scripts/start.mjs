import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { startMac } from './mac/start.mjs';
import { electronRuntime } from './setup/electron.mjs';
import { main, root, say } from './setup/shell.mjs';
import { hasDisplay, setUp } from './setup/steps.mjs';

/**
 * @param {string} program
 * @param {string[]} args
 */
async function handOver(program, args) {
  // Editors built on Electron leave this set in their terminals, and it would start the app as plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const child = spawn(program, args, { cwd: root, stdio: 'inherit', env });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
    process.on(signal, () => child.kill(signal));
  const [code] = await once(child, 'exit');
  process.exitCode = code ?? 1;
}

await main(async () => {
  await setUp();
  if (process.platform === 'darwin') {
    await startMac();
  } else if (hasDisplay) {
    const { executable, flags } = electronRuntime();
    say('Farthing is starting in the tray. Alt+Shift+Space opens it; quit from its menu, or with Ctrl-C here.');
    await handOver(executable, [...flags, root, ...process.argv.slice(2)]);
  } else {
    say('There is no display, so Farthing will show what it does on a private desktop.');
    await handOver(process.execPath, ['--import', 'tsx', join(root, 'scripts', 'demo', 'main.ts')]);
  }
});
