import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../../core/errors.ts';
import { builtEntry, packageRoot } from '../paths.ts';
import { childHelper, type StartHelper } from './channel.ts';

const MAC_HELPER = 'farthing-helper';

/** This system's helper as a child process, which on macOS uses the grants of whatever started it. */
export function defaultHelper(env: NodeJS.ProcessEnv): StartHelper {
  if (process.platform === 'linux') return childHelper(process.execPath, [builtEntry('helper-linux')], env);
  return (listener) => {
    if (process.platform !== 'darwin') throw new Fault('not-ready', 'Farthing runs on macOS and Linux only.');
    // In the packaged app the package's root is an archive inside the folder of resources.
    const places = [join(packageRoot, '..', MAC_HELPER), join(packageRoot, 'out', 'native', MAC_HELPER)];
    const binary = places.slice(packageRoot.endsWith('.asar') ? 0 : 1).find((path) => existsSync(path));
    if (!binary) {
      const remedy = existsSync(join(packageRoot, 'native', 'macos'))
        ? `run \`npm run setup\` in ${packageRoot}`
        : 'install Rust from https://rustup.rs, then install Farthing again from its git URL or from a package made on a Mac';
      throw new Fault('not-ready', `The macOS helper is not built: ${remedy}.`);
    }
    return childHelper(binary, [], env)(listener);
  };
}
