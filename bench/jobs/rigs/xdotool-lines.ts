import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';

const PAUSE_MS = 1500;

/** Runs each line as xdotool's arguments, with time after it for the program to follow. */
export async function byHand(stage: Stage, ...lines: string[]): Promise<void> {
  await sleep(PAUSE_MS);
  for (const line of lines) {
    await tool(stage.desktop, 'xdotool', ...line.split(' '));
    await sleep(PAUSE_MS);
  }
}
