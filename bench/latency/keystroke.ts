import { connectHelper, openBrowser, PrivateDesktop, until } from '../../e2e/harness/desktop.ts';
import { servePages } from '../../e2e/harness/pages.ts';
import { fullWalk, medianOf, ms, printTable, reaction, timed, times } from '../perception/rig.ts';
import { asAgent } from './agent.ts';

const ROUNDS = 15;
/** Nine nodes each. */
const ROWS = 285;
/** Only ends a hang. */
const MOST_LOOKS = 500;

const row = (n: number) => `<tr><td>Order ${n}<td>Day ${n}<td>${n * 3} kg<td>shipped`;
const PAGE = `<!doctype html><title>Orders</title><label>Note <input autofocus></label>
  <table><tr><th>Order<th>Sent<th>Weight<th>Status${Array.from({ length: ROWS }, (_, n) => row(n)).join('')}</table>`;

export async function keystroke(): Promise<void> {
  const [desktop, site] = await Promise.all([PrivateDesktop.start(), servePages({ '/': PAGE })]);
  const helper = connectHelper(desktop);
  try {
    const { child } = await openBrowser(desktop, site.url('/'), /Orders/);
    const shown = await asAgent(desktop, async (tool) => {
      await until('the page', async () => (await tool('observe')).includes('Order 3'));
      let typed = 'q';
      await helper.call('typeText', { text: typed });
      return medianOf(ROUNDS, async (round) => {
        const text = String(round % 10);
        typed += text;
        await reaction();
        return timed(async () => {
          await helper.call('typeText', { text });
          for (let look = 0; !(await tool('observe')).includes(typed); look++)
            if (look === MOST_LOOKS) throw new Error('No observe showed the key.');
        });
      });
    });
    const walk = await fullWalk({ desktop }, { pid: child.pid as number });
    printTable(
      'From a keystroke to an `observe` over MCP that shows it (target: 100×)',
      ['Nodes', 'pyatspi, ms', 'From the key, ms', 'Speed'],
      [[walk.nodes, ms(walk.ms), ms(shown), times(walk.ms / shown)]],
      `A table page in Chromium. The median of ${ROUNDS} keys, with the browser's own reaction.`,
    );
  } finally {
    site.close();
    await helper.close();
    await desktop.stop();
  }
}
