/** `npm run package [-- --dir] [-- --out FOLDER]` packages the built app for this system, by `electron-builder.yml`. */
import { parseArgs } from 'node:util';
import { build } from 'electron-builder';
import { electronRuntime } from './setup/electron.mjs';
import { main, root, SetupError } from './setup/shell.mjs';

function readFlags() {
  try {
    return parseArgs({ options: { dir: { type: 'boolean' }, out: { type: 'string', default: 'dist' } } }).values;
  } catch {
    throw new SetupError('Usage: npm run package -- [--dir] [--out FOLDER]');
  }
}

await main(async () => {
  const { dir, out } = readFlags();
  const runtime = electronRuntime();
  // A Mac packages for two processors, so electron-builder fetches both runtimes. Linux takes the one that was tested.
  const linux = { electronDist: runtime.dist, electronVersion: runtime.version, npmRebuild: false };
  const config = { directories: { output: out }, ...(process.platform === 'linux' && linux) };
  await build({ projectDir: root, dir, config });
});
