import { text } from 'node:stream/consumers';
import { afterAll, beforeAll } from 'vitest';
import type { RawNode, Rect } from '../../native/protocol.ts';
import type { DesktopEvent } from '../../src/core/ports.ts';
import type { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { connectHelper, openProgram, PrivateDesktop, until } from '../harness/desktop.ts';

export const BUDGET = { scope: 'visible', maxNodes: 5000, budgetMs: 60_000 } as const;
export const PATIENT = { timeoutMs: 90_000 };

/** A private desktop and a helper for the tests of one file. */
export class Session {
  desktop: PrivateDesktop;
  helper: HelperDesktop;
  events: DesktopEvent[] = [];

  constructor() {
    beforeAll(async () => {
      this.desktop = await PrivateDesktop.start();
      this.helper = connectHelper(this.desktop);
      this.helper.subscribe((event) => this.events.push(event));
    });
    afterAll(async () => {
      await this.helper?.close();
      await this.desktop?.stop();
    });
  }

  call: HelperDesktop['call'] = (method, params, options = PATIENT) => this.helper.call(method, params, options);

  /** `output` is read from the start, since Node throws away what is unread when a process ends. */
  async open(command: string[], title: RegExp, options = {}) {
    const opened = await openProgram(this.desktop, command, title, options);
    const { stdout } = opened.child;
    return { ...opened, output: stdout && text(stdout).then((printed) => printed.trimEnd()) };
  }

  async windows() {
    return (await this.call('windows', {})).windows;
  }

  async tree(window: number, budget = {}) {
    return (await this.call('tree', { window, ...BUDGET, ...budget })).nodes;
  }

  /** Waits for a node with this name, or that passes this test. */
  node(window: number, wanted: string | ((node: RawNode) => unknown), budget = {}) {
    const test = typeof wanted === 'string' ? (node: RawNode) => node.name.trim() === wanted : wanted;
    return until(`the node ${wanted}`, async () => (await this.tree(window, budget)).find(test));
  }

  async reread(handle: string) {
    return (await this.call('nodes', { handles: [handle], deep: false, ...BUDGET })).nodes[0];
  }

  click(rect: Rect, more = {}) {
    const at = { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
    return this.call('click', { ...at, button: 'left', count: 1, modifiers: [], ...more });
  }

  key(key: string, ...modifiers) {
    return this.call('chord', { key, modifiers });
  }

  /** The colour at a point of a window's capture, as `rrggbb`. */
  async colourAt(window: number, x: number, y: number) {
    const { pixels } = await this.call('capture', { window, rects: [{ x, y, width: 1, height: 1 }] });
    return Buffer.from([pixels[2], pixels[1], pixels[0]]).toString('hex');
  }
}

export const PIPED = { stdio: ['ignore', 'pipe', 'ignore'] };
