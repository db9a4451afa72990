/** Real keys and clicks, with which jobs are done without the product. */
import { setTimeout as sleep } from 'node:timers/promises';
import { tool, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { isAtWork, processesUnder } from '../../processes.ts';

export type Input = (stage: Stage) => Promise<unknown>;

/** A program that never rests is given its next input anyway. */
const REST_LIMIT_MS = 15_000;

/** Waits until nothing that this process started wants the processor: a menu or a page has no title to wait for. */
export async function rest(): Promise<void> {
  const ours = processesUnder(process.pid);
  const deadline = Date.now() + REST_LIMIT_MS;
  for (let calm = 0; calm < 4 && Date.now() < deadline; calm = ours.some(isAtWork) ? 0 : calm + 1) await sleep(90);
}

const xdotool =
  (...args: (string | number)[]): Input =>
  (stage) =>
    tool(stage.desktop, 'xdotool', ...args.map(String));

export const keys = (...chords: string[]) => xdotool('key', '--delay', 60, ...chords);
export const typed = (text: string) => xdotool('type', '--delay', 30, '--', text);
/** At a point of the screen. The stage always puts a window in the same place. */
export const click = (x: number, y: number, button = 1) => xdotool('mousemove', x, y, 'sleep', 0.1, 'click', button);
export const doubleClick = (x: number, y: number) => xdotool('mousemove', x, y, 'click', '--repeat', 2, 1);

/** Waits for a window with this title to be in front. */
export const front =
  (title: RegExp): Input =>
  (stage) =>
    until(`${title} to be in front`, async () =>
      title.test(await tool(stage.desktop, 'xdotool', 'getactivewindow', 'getwindowname').catch(() => '')),
    );

export const switchTo =
  (title: RegExp): Input =>
  async (stage) => {
    const window = (await stage.windows()).find((one) => title.test(one.title));
    await tool(stage.desktop, 'wmctrl', '-ia', String(window?.id));
    await front(title)(stage);
  };

/** A job's `unaided`. */
export const byHand =
  (...inputs: Input[]) =>
  async (_scene: unknown, stage: Stage): Promise<void> => {
    await rest();
    for (const input of inputs) {
      await input(stage);
      await rest();
    }
  };
