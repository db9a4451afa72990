import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../../e2e/app/launch.ts';
import { startFarthing } from '../../e2e/harness/cli.ts';
import { openBrowser, PrivateDesktop, until } from '../../e2e/harness/desktop.ts';
import { servePages } from '../../e2e/harness/pages.ts';
import { medianOf, ms, printTable, reaction, times } from '../perception/rig.ts';

const ROUNDS = 7;
const PAGE = `<title>Tally</title><button onclick="report(Date.now()); count.textContent++">Add one</button><p id="count">0</p>`;

export async function coldStart(): Promise<void> {
  const [desktop, site] = await Promise.all([PrivateDesktop.start({ tray: true }), servePages({ '/': PAGE })]);
  const home = join(desktop.home, 'farthing');
  mkdirSync(home);
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ learnRoutines: false, allowAgents: 'yes' }));
  const firstMove = () =>
    medianOf(ROUNDS, async () => {
      await reaction();
      const [began, before] = [Date.now(), site.reports.length];
      const { stderr } = await startFarthing({ ...desktop.env, FARTHING_HOME: home }, ['run', 'press Add one', '--act'])
        .finished;
      return Number(await until(`the press (${stderr})`, () => site.reports[before], 2000)) - began;
    });
  try {
    await openBrowser(desktop, site.url('/'), /Tally/);
    const alone = await firstMove();
    const app = await App.launch(desktop);
    await app.hasKeyboard();
    await app.press('Escape');
    const throughApp = await firstMove().finally(() => app.close());
    printTable(
      '`farthing run` until its first move (target: within 3×)',
      ['From a cold start, ms', 'With the app running, ms', 'Ratio'],
      [[ms(alone), ms(throughApp), times(alone / throughApp)]],
      `From starting the command until a page hears the click, with no routine. Medians of ${ROUNDS}.`,
    );
  } finally {
    site.close();
    await desktop.stop();
  }
}
