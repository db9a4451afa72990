/** Shows pages in a Chromium that has no tree, and learns from each page what text it drew and where. */

import { connectHelper, openBrowser, PrivateDesktop, tool, until } from '../../e2e/harness/desktop.ts';
import { servePages } from '../../e2e/harness/pages.ts';
import type { Rect, WindowInfo } from '../../native/protocol.ts';

export interface Drawn {
  text: string;
  bounds: Rect;
}

/** A label is one line of one text node, or what a field shows. N goes to the next page; other keys are the page's. */
const SCRIPT = `<style>:root { overflow: hidden }</style><script>
addEventListener('keydown', ({ key }) => { if (key === 'n') location.pathname = '/' + (Number(location.pathname.slice(1)) + 1); });
function linesOf(node) {
  const lines = [];
  for (const { 0: word, index } of node.data.matchAll(/[^\\s|]+/g)) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    const last = lines.at(-1);
    if (last?.y === y) Object.assign(last, { text: last.text + ' ' + word, width: x + width - last.x });
    else if (width > 0) lines.push({ text: word, x, y, width, height });
  }
  return lines;
}
addEventListener('load', () => {
  for (const label of document.querySelectorAll('t')) {
    const { right, bottom } = label.getBoundingClientRect();
    if (right > innerWidth || bottom > innerHeight) label.style.visibility = 'hidden';
  }
  const labels = [...(window.painted ?? [])];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (walker.currentNode.parentElement.checkVisibility({ visibilityProperty: true })) labels.push(...linesOf(walker.currentNode));
  }
  for (const field of document.querySelectorAll('input:not([type]), select')) {
    const text = field.value || field.placeholder;
    if (text) labels.push({ text, ...field.getBoundingClientRect().toJSON() });
  }
  const zoom = devicePixelRatio;
  const drawn = labels
    .filter(({ x, y, width, height }) => x + width <= innerWidth && y + height <= innerHeight)
    .map(({ text, x, y, width, height }) => ({ text, bounds: { x: x * zoom, y: y * zoom, width: width * zoom, height: height * zoom } }));
  requestAnimationFrame(() => requestAnimationFrame(() => report(drawn)));
});
</script>`;

/** Longer than any pause between two paints of a page that has loaded. */
const QUIET_MS = 400;

export class Stage {
  readonly desktop: PrivateDesktop;
  readonly helper: ReturnType<typeof connectHelper>;
  /** What the helper has told of since this was last emptied. */
  readonly damage: Rect[] = [];
  #lastDamage = 0;

  private constructor(desktop: PrivateDesktop) {
    this.desktop = desktop;
    this.helper = connectHelper(desktop);
    this.helper.subscribe((event) => {
      if (event.event !== 'damage') return;
      this.damage.push(...event.rects);
      this.#lastDamage = performance.now();
    });
  }

  static async start(): Promise<Stage> {
    const desktop = await PrivateDesktop.start({ accessibility: false });
    await tool(desktop, 'xdotool', 'mousemove', '1279', '899');
    return new Stage(desktop);
  }

  /** Presses a key, and waits until the window has painted and gone quiet. */
  async press(key: string): Promise<void> {
    const before = this.#lastDamage;
    await tool(this.desktop, 'xdotool', 'key', key);
    await until('a repaint', () => this.#lastDamage > before);
    await this.#quiet();
  }

  async watch(id: number): Promise<WindowInfo> {
    await this.helper.call('watch', { window: id });
    await this.#quiet();
    return (await this.helper.call('windows', {})).windows.find((window) => window.id === id);
  }

  /** Each page in turn, on the whole screen. */
  async *show(pages: string[], scale = 1): AsyncGenerator<{ index: number; window: WindowInfo; drawn: Drawn[] }> {
    const site = await servePages(
      Object.fromEntries(['', ...pages].map((html, index) => [`/${index}`, `<title>Scene</title>${html}${SCRIPT}`])),
    );
    const flags = ['--kiosk', `--force-device-scale-factor=${scale}`];
    const browser = await openBrowser(this.desktop, site.url('/0'), /Scene/, { tree: false, flags });
    try {
      await until('the first page', async () => site.reports[0] && (await this.watch(browser.window)).bounds.y === 0);
      for (const index of pages.keys()) {
        await this.press('n');
        const drawn = (await until('the page', () => site.reports[index + 1])) as Drawn[];
        yield { index, drawn, window: await this.watch(browser.window) };
      }
    } finally {
      await browser.close();
      site.close();
    }
  }

  async #quiet(): Promise<void> {
    await until('quiet', () => performance.now() - this.#lastDamage > QUIET_MS);
  }

  async stop(): Promise<void> {
    await this.helper.close();
    await this.desktop.stop();
  }
}
