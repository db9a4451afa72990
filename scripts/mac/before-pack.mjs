import { join } from 'node:path';
import { Arch } from 'electron-builder';
import { root } from '../setup/shell.mjs';
import { buildHelper, HELPER } from './helper.mjs';

/** @param {import('electron-builder').AfterPackContext} context */
export default function beforePack({ electronPlatformName, arch }) {
  const name = String(Arch[arch]);
  if (electronPlatformName === 'darwin') buildHelper(name, join(root, 'out', 'native', name, HELPER));
}
