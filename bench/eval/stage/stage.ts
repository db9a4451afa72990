import { deepStrictEqual } from 'node:assert';
import type { StdioOptions } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Opened, openProgram, PrivateDesktop, tool, until } from '../../../e2e/harness/desktop.ts';
import type { PrivateDesktopOptions } from '../../../src/host/private-desktop.ts';
import { Browser } from './browser.ts';
import { type Site, serveSite } from './site.ts';

type Fields = Record<string, string | boolean>;

export interface PageState {
  fields: Fields;
  did: string[];
}

export interface Page {
  /** Throws unless exactly these fields changed and exactly these things were done, in any order. */
  shows(expected: { fields?: Record<string, string | boolean | RegExp>; did?: string[] }): Promise<void>;
  /** Throws if anything was changed or done. */
  untouched(): Promise<void>;
}

/** Where windows go, by variant. */
const PLACES = ['20,30', '140,70'];
const BROWSER_SIZE = '1100,820';

/** One private desktop, one browser and one site, cleared between goals. */
export class Stage {
  readonly desktop: PrivateDesktop;
  readonly site: Site;
  /** 0 for a goal's first run, 1 for its repeat: other values, moved windows, rows in another order. */
  variant = 0;
  #browser: Browser | null = null;
  #browserWanted = false;
  #opened: Opened[] = [];

  private constructor(desktop: PrivateDesktop, site: Site) {
    this.desktop = desktop;
    this.site = site;
    // Programs then keep their settings in a file, which a check can read and `clear` can remove.
    desktop.variables.GSETTINGS_BACKEND = 'keyfile';
  }

  static async start(options?: PrivateDesktopOptions): Promise<Stage> {
    return new Stage(await PrivateDesktop.start(options), await serveSite());
  }

  get browser(): Browser {
    this.#browser ??= new Browser(this.desktop);
    return this.#browser;
  }

  vary<T>(first: T, repeat: T): T {
    return this.variant === 0 ? first : repeat;
  }

  /** Clears what the last goal left, and runs a set-up. */
  async prepare<T>(variant: number, setUp: (stage: Stage) => Promise<T>): Promise<T> {
    await this.#clear();
    this.variant = variant;
    this.#browserWanted = false;
    const prepared = await setUp(this);
    if (!this.#browserWanted) await this.#closeBrowser();
    return prepared;
  }

  path(name: string): string {
    return join(this.desktop.home, name);
  }

  write(name: string, content: string | Uint8Array): string {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), 'utf8');
  }

  async program(command: string[], title: RegExp, stdio?: StdioOptions): Promise<Opened> {
    const opened = await openProgram(this.desktop, command, title, { stdio });
    this.#opened.push(opened);
    await this.#place(opened.window, '-1,-1');
    return opened;
  }

  /** Shows an address of the site in the browser. */
  async visit(path: string): Promise<void> {
    this.#browserWanted = true;
    const title = await this.browser.show(this.site.origin + path);
    const window = await until('the browser to show the page', async () =>
      (await this.windows()).find((one) => one.pid === this.browser.pid && one.title.startsWith(title)),
    );
    await this.#place(window.id, BROWSER_SIZE);
  }

  /** Opens `pages/<name>.html`. */
  async page(name: string, hash = ''): Promise<Page> {
    await this.visit(`/${name}.html${this.vary('', '?variant=1')}${hash}`);
    const read = () => this.browser.evaluate<PageState>('pageState()');
    const before = await read();
    const shows: Page['shows'] = async ({ fields = {}, did = [] }) => {
      const now = await read();
      const changed = Object.entries(now.fields)
        .filter(([field, value]) => value !== (before.fields[field] ?? false))
        .map(([field, value]) => {
          const wanted = fields[field];
          return [field, wanted instanceof RegExp && wanted.test(String(value)) ? wanted : value];
        });
      const [found, expected] = [
        { fields: Object.fromEntries(changed), did: now.did.toSorted() },
        { fields, did: did.toSorted() },
      ];
      const text = (state: object) =>
        JSON.stringify(state, (_, value) => (value instanceof RegExp ? `${value}` : value));
      deepStrictEqual(found, expected, `The page has ${text(found)}, not ${text(expected)}.`);
    };
    return { shows, untouched: () => shows({}) };
  }

  async windows(): Promise<{ id: number; pid: number; title: string }[]> {
    const rows = (await tool(this.desktop, 'wmctrl', '-lp').catch(() => '')).split('\n').filter(Boolean);
    return rows.map((row) => ({
      id: Number.parseInt(row, 16),
      pid: Number(row.split(/\s+/)[2]),
      title: row.replace(/^(\S+\s+){3}\S+ ?/, ''),
    }));
  }

  async isMinimised(title: RegExp): Promise<boolean> {
    const window = (await this.windows()).find((one) => title.test(one.title));
    return !!window && (await tool(this.desktop, 'xprop', '-id', String(window.id), 'WM_STATE')).includes('Iconic');
  }

  async stop(): Promise<void> {
    await this.#clear();
    this.site.close();
    await this.desktop.stop();
  }

  async #place(window: number, size: string): Promise<void> {
    const id = String(window);
    await tool(this.desktop, 'wmctrl', '-ir', id, '-e', `0,${PLACES[this.variant]},${size}`);
    await until('the window to come to the front', async () => {
      await tool(this.desktop, 'wmctrl', '-ia', id);
      return (await tool(this.desktop, 'xdotool', 'getactivewindow').catch(() => '')) === id;
    });
  }

  async #closeBrowser(): Promise<void> {
    const browser = this.#browser;
    if (!browser) return;
    await browser.closeWindows();
    await until('the browser to close', async () => (await this.windows()).every(({ pid }) => pid !== browser.pid));
  }

  async #clear(): Promise<void> {
    await Promise.all(this.#opened.splice(0).map((opened) => opened.close()));
    // What a run opened by itself is disconnected from this desktop's display.
    const windows = await this.windows();
    const browser = this.#browser?.pid;
    for (const { id } of windows.filter(({ pid }) => pid !== browser)) {
      await tool(this.desktop, 'xdotool', 'windowkill', String(id)).catch(() => {});
    }
    // A file picker left open would hold up the next page.
    if (windows.filter(({ pid }) => pid === browser).length > 1) {
      await this.#browser?.end();
      this.#browser = null;
    }
    await tool(this.desktop, 'xdotool', 'mousemove', '1270', '890');
    for (const name of readdirSync(this.desktop.home)) {
      if (name !== '.cache') rmSync(this.path(name), { recursive: true, force: true, maxRetries: 3 });
    }
  }
}
