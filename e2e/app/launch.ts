import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Locator, type Page } from 'playwright-core';
import { electronRuntime } from '../../scripts/setup/electron.mjs';
import { packageRoot } from '../../src/host/paths.ts';
import { type PrivateDesktop, tool, until } from '../harness/desktop.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The real app on a private desktop. Keys and the focus are the X server's own, not Playwright's. */
export class App {
  /** What the pages threw or logged as errors, breaches of the content security policy included. */
  readonly errors: string[] = [];
  panel!: Page;

  private constructor(
    readonly desktop: PrivateDesktop,
    readonly electron: ElectronApplication,
    readonly env: Record<string, string>,
  ) {}

  static async launch(desktop: PrivateDesktop, { root = packageRoot, args = [] as string[], env = {} } = {}) {
    const { executable, flags } = electronRuntime();
    const all = { ...desktop.env, FARTHING_HOME: join(desktop.home, 'farthing'), ...env } as Record<string, string>;
    const electron = await _electron.launch({
      executablePath: executable,
      args: [root, ...flags, ...args],
      env: all,
      chromiumSandbox: true,
      colorScheme: null,
      timeout: 90_000,
    });
    const app = new App(desktop, electron, all);
    electron.context().setDefaultTimeout(60_000);
    electron.context().on('console', (line) => line.type() === 'error' && app.errors.push(line.text()));
    electron.context().on('weberror', (thrown) => app.errors.push(thrown.error().message));
    app.panel = await app.page('panel');
    return app;
  }

  /** Runs in the main process. Electron's inspector can lose the answer, so `work` has to be safe to repeat. */
  readonly inMain: ElectronApplication['evaluate'] = (work, given?) =>
    this.electron.evaluate(work, given).catch((error) => {
      if (!/garbage collected/.test(error.message)) throw error;
      return this.inMain(work, given);
    });

  get home(): string {
    return this.env.FARTHING_HOME;
  }

  page(name: 'panel' | 'library' | 'practice'): Promise<Page> {
    return until(`the ${name} page`, () =>
      this.electron.windows().find((page) => page.url().endsWith(`/${name}.html`)),
    );
  }

  press(...keys: string[]): Promise<string> {
    return tool(this.desktop, 'xdotool', 'key', ...keys);
  }

  focusedTitle(): Promise<string> {
    return tool(this.desktop, 'xdotool', 'getactivewindow', 'getwindowname').catch(() => '');
  }

  /** The id of the window with just this title, if it is on screen. */
  async showing(title: string): Promise<string | null> {
    return tool(this.desktop, 'xdotool', 'search', '--onlyvisible', '--name', `^${title}$`).catch(() => null);
  }

  async hasKeyboard(): Promise<void> {
    await until('the panel to have the keyboard', async () => (await this.focusedTitle()) === 'Farthing');
  }

  async summon(): Promise<void> {
    await this.press('alt+shift+space');
    await this.hasKeyboard();
  }

  /** Calls the panel up over the front window and starts a goal. */
  async run(goal: string, mode: 'Go' | 'Step' | 'Preview' = 'Go'): Promise<void> {
    await this.summon();
    await this.panel.getByRole('radio', { name: mode }).check();
    const box = this.panel.getByRole('textbox', { name: 'Goal' });
    await box.fill(goal);
    await box.press('Enter');
  }

  /** Waits for the panel to ask this. */
  async prompt(name: string): Promise<Locator> {
    const prompt = this.panel.getByRole('alertdialog', { name });
    await prompt.waitFor();
    return prompt;
  }

  /** Waits for the run to end, and gives what the panel says of it. */
  async ending(): Promise<string> {
    return this.panel.locator('.ending').innerText();
  }

  async openLibrary(button: 'History' | 'Routines' | 'Settings' | 'What do you see?'): Promise<Page> {
    await this.summon();
    await this.panel.getByRole('button', { name: button, exact: true }).click();
    return this.page('library');
  }

  async setTheme(theme: 'light' | 'dark'): Promise<void> {
    await this.inMain(({ nativeTheme }, theme) => {
      nativeTheme.themeSource = theme;
    }, theme);
    for (const page of this.electron.windows()) {
      await until('the theme', () =>
        page.evaluate((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme),
      );
    }
  }

  /** What axe finds on a page, light and dark. With `FARTHING_SHOTS` set to a folder, it keeps a picture of each. */
  async audit(page: Page, name: string): Promise<string[]> {
    if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
    const found: string[] = [];
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => window.axe.run());
      found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)));
      const shots = process.env.FARTHING_SHOTS;
      if (shots) await page.screenshot({ path: join(shots, `${name}-${colorScheme}.png`) });
    }
    return found;
  }

  close(): Promise<void> {
    return this.electron.close();
  }
}
