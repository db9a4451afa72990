import { createHost } from '../../src/host/host.ts';
import { settledView } from '../eval/settle.ts';
import { install } from '../jobs/install.ts';
import { loadProgram } from '../jobs/load.ts';
import { onScene } from '../jobs/scene.ts';
import { fullWalk, median, ms, printTable, reaction, timed, times } from '../perception/rig.ts';
import { asAgent } from './agent.ts';

/** No goal is asked twice, so nothing that was worked out for one serves another. */
const GOALS = {
  writer: [
    'count the words',
    'insert a page break',
    'zoom in',
    'select everything',
    'open the print preview',
    'check the spelling',
  ],
  gimp: [
    'flatten the image',
    'show the grid',
    'zoom out',
    'invert the colours',
    'select everything',
    'duplicate the layer',
  ],
  kate: [
    'split the view vertically',
    'make the font bigger',
    'select everything',
    'reload the file',
    'open a new tab',
    'go to the matching bracket',
  ],
};
const IMPOSSIBLE = [
  'book a table for two',
  'water the tomatoes',
  'order a taxi to the airport',
  'brew some coffee',
  'feed the cat',
];

async function measure(id: string, [first, ...later]: string[]): Promise<(string | number)[]> {
  const program = await loadProgram(id);
  await install([program]);
  return onScene(program, undefined, async (_scene, { desktop }) => {
    const host = createHost({ env: desktop.env });
    const { target, app } = await settledView(host).finally(() => host.close());
    if (!target) throw new Error(`${id} has no window.`);
    const walk = await fullWalk({ desktop }, target);
    return asAgent(desktop, async (tool) => {
      const each = async (goals: string[], preview: boolean, expected: RegExp) => {
        const spent = [];
        let asExpected = 0;
        for (const goal of goals) {
          await reaction();
          spent.push(
            await timed(async () => (asExpected += Number(expected.test(await tool('run', { goal, preview }))))),
          );
        }
        return { ms: median(spent), count: `${asExpected} of ${goals.length}` };
      };
      const cold = await each([first as string], true, /first move would be/);
      const warm = await each(later, true, /first move would be/);
      const none = await each(IMPOSSIBLE, false, /^(?![\s\S]*^1\. .* → )/m);
      const against = (spent: number) => `${ms(spent)} (${times(walk.ms / spent)})`;
      const givingUp = `${ms(none.ms)} (${times(none.ms / warm.ms)})`;
      return [app, walk.nodes, ms(walk.ms), against(cold.ms), against(warm.ms), warm.count, givingUp, none.count];
    });
  });
}

export async function previews(): Promise<void> {
  const rows = [];
  for (const [id, goals] of Object.entries(GOALS)) rows.push(await measure(id, goals));
  printTable(
    'A preview over MCP (target: 2× pyatspi, then 30×), and giving up (target: within 2× a later preview)',
    ['Program', 'Nodes', 'pyatspi, ms', 'First, ms', 'Later, ms', 'With a move', 'Giving up, ms', 'With no move'],
    rows,
    'The first is the first call to a new server with an empty home. The others are medians of five different goals. Those that cannot be done are really run.',
  );
}
