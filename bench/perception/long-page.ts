import { residentMegabytes } from '../../e2e/faults/processes.ts';
import type { Site } from '../../e2e/harness/pages.ts';
import type { Session } from '../../e2e/perceive/session.ts';
import { orders } from './programs.ts';
import { helperPid, medianOf, ms, printTable, reaction, timed, times } from './rig.ts';
import { Changes } from './small-change.ts';

const ROUNDS = 5;

function heapMegabytes(): number {
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

async function costs(session: Session, site: Site, path: string): Promise<Record<string, number>> {
  const program = orders('Chromium', path);
  const opened = await program.open(session, site);
  await session.lookAt(opened.window, program.ready);
  await session.perceiver.detach();
  await session.helper.restart();
  await session.lookAt(opened.window, program.ready);
  const first = await medianOf(ROUNDS, async () => {
    await session.perceiver.detach();
    await reaction();
    return timed(() => session.lookAt(opened.window, program.ready));
  });
  const change = await new Changes(session, program, await session.observe()).read();
  const memory = {
    "The helper's resident memory, MB": residentMegabytes(helperPid()),
    "The host's heap, MB": heapMegabytes(),
  };
  await session.perceiver.detach();
  await opened.close();
  return { 'The first snapshot, ms': first, 'A snapshot after a small change, ms': change, ...memory };
}

export async function longPage(session: Session, site: Site): Promise<void> {
  const [usual, long] = [await costs(session, site, '/orders'), await costs(session, site, '/long')];
  printTable(
    'A page ten times longer (target: under 2×)',
    ['Measure', '2,000 nodes', '20,000 nodes', 'Ratio'],
    Object.keys(usual).map((name) => [name, ms(usual[name]), ms(long[name]), times(long[name] / usual[name])]),
    `Both pages are one list in the same viewport of a warm Chromium; the longer is past the length at which a list is scanned and no longer searched whole. Times are medians of ${ROUNDS}, and memory is that of a new helper and the host while the page is watched.`,
  );
}
