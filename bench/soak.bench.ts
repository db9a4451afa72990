/** Memory over many steps of one long-lived host, on a page with a tree and a drawn part. FARTHING_STEPS changes how many. */
import { join } from 'node:path';
import { helpersOf, residentMegabytes } from '../e2e/faults/processes.ts';
import { openBrowser, PrivateDesktop, until } from '../e2e/harness/desktop.ts';
import { servePages } from '../e2e/harness/pages.ts';
import { createHost } from '../src/host/host.ts';

const STEPS = Number(process.env.FARTHING_STEPS ?? 10_000);
const PARTS = 8;
/** Of the parts, those in which caches, the JIT and the allocator settle. */
const WARM_UP = 2;

// Every round replaces the rows and the drawn text, so that handles, labels and lines of pixels are always new.
const PAGE = `<title>Stock</title><label>Note <input id="note"></label> <label><input type="checkbox" id="urgent"> Urgent</label>
<button onclick="next()">Next batch</button><br><canvas width="500" height="50"></canvas><ul></ul><script>
let batch = 0;
function next() {
  report(++batch);
  urgent.checked = false;
  document.querySelector('ul').innerHTML = Array.from({ length: 12 }, (_, i) => '<li>Crate ' + (batch * 12 + i) + ' <button>Inspect</button>').join('');
  const pen = document.querySelector('canvas').getContext('2d');
  pen.clearRect(0, 0, 500, 50); pen.font = '18px sans-serif'; pen.fillText('Shipment number ' + batch * 37, 10, 30);
}
next();
</script>`;

const desktop = await PrivateDesktop.start();
const site = await servePages({ '/': PAGE });
const home = join(desktop.home, 'farthing');
const host = createHost({ env: { ...desktop.env, FARTHING_HOME: home } });
try {
  await openBrowser(desktop, site.url('/'), /Stock/);
  await until('the page', async () => (await host.observe({})).items.some(({ label }) => label === 'Next batch'));
  const samples: { steps: number; heap: number; host: number; helper: number }[] = [];
  let steps = 0;
  let rounds = 0;
  while (samples.length < PARTS) {
    const round = () => `type "n${++rounds}" into Note, tick Urgent, press Next batch, press Next batch`;
    const goal = [round(), round(), round()].join(', then ');
    const end = await (await host.run({ goal, mode: 'go', decider: 'embedded' }, () => {})).ended;
    if (end.outcome !== 'done') throw new Error(`After ${steps} steps a run ended ${end.outcome}: ${end.reason}`);
    steps += end.steps;
    if (steps < (STEPS * (samples.length + 1)) / PARTS) continue;
    globalThis.gc?.();
    const heap = process.memoryUsage().heapUsed / 2 ** 20;
    const helper = helpersOf(home).reduce((sum, pid) => sum + residentMegabytes(pid), 0);
    samples.push({ steps, heap, host: residentMegabytes(process.pid), helper });
  }
  await until('the page to count every press', () => site.reports.length === rounds * 2 + 1, 5000);

  const [from, to] = [samples[WARM_UP - 1], samples.at(-1)];
  console.log(
    `| Memory | After ${from?.steps} steps | After ${to?.steps} | Change | Most in between |\n|---|---|---|---|---|`,
  );
  const parts = { host: 'Host with its workers, resident', heap: "Host's heap, collected", helper: 'Helper, resident' };
  for (const [part, name] of Object.entries(parts) as [keyof typeof parts, string][]) {
    const values = samples.slice(WARM_UP - 1).map((sample) => sample[part]);
    const [first = 0, last = 0] = [values[0], values.at(-1)];
    const cells = [first, last].map((value) => `${value.toFixed(0)} MB`);
    const change = `${((last / first - 1) * 100).toFixed(1)}%`;
    console.log(`| ${name} | ${cells.join(' | ')} | ${change} | ${Math.max(...values).toFixed(0)} MB |`);
  }
} finally {
  await host.close();
  site.close();
  await desktop.stop();
}
