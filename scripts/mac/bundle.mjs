/** The decisions behind the Farthing.app that `npm start` builds. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const INPUTS = ['out', 'resources', 'package.json', 'package-lock.json', 'electron-builder.yml'];
/** Not in the clone: under iCloud Drive a bundle gets attributes that `codesign` refuses, and gets them back if cleared. */
const OUTPUT = join(homedir(), 'Library', 'Application Support', 'farthing-build');

/**
 * Of contents and not of times: a new ad-hoc signature costs the user their grants, so a build that made the same
 * files again must not count as a change.
 * @param {string} root
 * @param {string[]} options
 */
export function fingerprint(root, options) {
  const hash = createHash('sha256').update(options.join(' '));
  const files = INPUTS.filter((input) => existsSync(join(root, input))).flatMap((input) =>
    statSync(join(root, input)).isDirectory()
      ? readdirSync(join(root, input), { recursive: true, encoding: 'utf8' }).map((file) => join(input, file))
      : [input],
  );
  // Stamps and Finder's notes start with a dot, and packaging itself writes a helper for each architecture.
  for (const file of files.filter((name) => !/\/\.|^out\/native\/(arm64|x64)\b/.test(name)).sort()) {
    if (statSync(join(root, file)).isFile()) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

/**
 * With no certificate named the app is signed ad hoc, and the hardened runtime would then refuse Electron's own
 * frameworks for having no team.
 * @param {string} arch
 * @param {NodeJS.ProcessEnv} env
 */
export function builderOptions(arch, env) {
  const signing = env.CSC_NAME ? [] : ['-c.mac.identity=-', '-c.mac.hardenedRuntime=false'];
  // npm has built the one native module for this machine already, and it works in any Node or Electron.
  const building = ['-c.npmRebuild=false', `-c.directories.output=${OUTPUT}`];
  return ['--mac', 'dir', `--${arch}`, '-c.mac.notarize=false', ...building, ...signing];
}

/** @param {string} arch */
export function bundlePath(arch) {
  return join(OUTPUT, arch === 'x64' ? 'mac' : `mac-${arch}`, 'Farthing.app');
}

/**
 * The main processes of this very bundle, from `ps -axo pid=,comm=`.
 * @param {string} listing
 * @param {string} bundle
 */
export function runningFrom(listing, bundle) {
  return listing.split('\n').flatMap((line) => {
    const [, pid, program] = line.match(/^\s*(\d+) (.*)$/) ?? [];
    return program === join(bundle, 'Contents', 'MacOS', 'Farthing') ? [Number(pid)] : [];
  });
}
