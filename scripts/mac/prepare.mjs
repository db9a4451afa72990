/** Puts the helper in a package that is made on a Mac. Installing goes on without it, and the command then says so. */
import { join } from 'node:path';
import { main, root, say } from '../setup/shell.mjs';
import { buildHelper, HELPER } from './helper.mjs';
import { findLacks } from './start.mjs';

await main(async () => {
  if (process.platform !== 'darwin') return;
  const [lack] = findLacks();
  if (lack) say(`The macOS helper was not built. ${lack.message}`);
  else buildHelper(process.arch, join(root, 'out', 'native', HELPER));
});
