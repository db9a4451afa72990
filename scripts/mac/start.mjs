/** `npm run setup` and `npm start` on a Mac. */
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { electronRuntime } from '../setup/electron.mjs';
import { agrees, onPath, outputOf, root, run, SetupError, say } from '../setup/shell.mjs';
import { builderOptions, bundlePath, fingerprint, runningFrom } from './bundle.mjs';
import { buildHelper, HELPER, lookInCargoHome } from './helper.mjs';
import { lacks } from './requirements.mjs';

export function findLacks() {
  lookInCargoHome();
  return lacks({
    macos: outputOf('sw_vers', ['-productVersion']),
    node: process.versions.node,
    developerFolder: outputOf('xcode-select', ['--print-path']),
    rust: outputOf('rustc', ['--version']),
    rustup: onPath('rustup'),
  });
}

/** Checks the machine and builds the helper. It needs no npm package, so it can come first. */
export async function setUpMac() {
  let found = findLacks();
  // Rust is offered only once nothing else stands in the way.
  const offer = found.length === 1 ? found[0]?.offer : undefined;
  if (offer && (await agrees(offer.question))) {
    run('/bin/sh', ['-c', offer.command]);
    found = findLacks();
  }
  if (found.length > 0) throw new SetupError(found.map(({ message }) => message).join('\n'));
  const helper = join(root, 'out', 'native', HELPER);
  if (!existsSync(helper)) say('Building the helper, which takes a minute the first time…');
  buildHelper(process.arch, helper);
}

/** Opens a real Farthing.app through Launch Services, so that the grants are its own and not the terminal's. */
export async function startMac() {
  const bundle = bundlePath(process.arch);
  const { dist, version } = electronRuntime();
  const options = [
    ...builderOptions(process.arch, process.env),
    `-c.electronDist=${dist}`,
    `-c.electronVersion=${version}`,
  ];
  const stamp = join(dirname(bundle), '.built');
  const state = fingerprint(root, [...options, process.env.CSC_NAME ?? '']);
  const builtBefore = existsSync(bundle);
  if (!builtBefore || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== state) {
    say('Building Farthing.app…');
    // `open` would only bring the old one forward.
    for (const pid of runningFrom(outputOf('ps', ['-axo', 'pid=,comm=']) ?? '', bundle)) process.kill(pid, 'SIGTERM');
    rmSync(stamp, { force: true });
    run(join(root, 'node_modules', '.bin', 'electron-builder'), options);
    writeFileSync(stamp, state);
    if (builtBefore && !process.env.CSC_NAME) {
      say('To macOS a rebuilt app is a new one, so its permissions have to be granted again: the panel will help.');
    }
  }
  run('/usr/bin/open', [bundle]);
  say('Farthing is in the menu bar. Option+Shift+Space opens it.');
}
