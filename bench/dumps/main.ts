/**
 * Replays what was recorded on real Macs through the helper, by way of the simulated Mac:
 * `tsx bench/dumps/main.ts windows|pages FOLDER`. docs/macos.md says where the folders come from.
 */
import { noFixtureHelper } from '../../e2e/mac/simulator/mac.ts';
import { replayPages } from './pages.ts';
import { replayWindows } from './windows.ts';

const [what, folder] = process.argv.slice(2);
const replay = { windows: replayWindows, pages: replayPages }[what];
if (!replay || !folder) {
  console.error("Give `windows` and AeroSpace's axDumps, or `pages` and Chromium's content/test/data/accessibility.");
  process.exit(2);
}
if (noFixtureHelper) {
  console.error('The fixture helper is not built: run `npm run test:rust`.');
  process.exit(3);
}
await replay(folder);
