import type { ChildProcess } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { type PrivateDesktop, until } from '../../../e2e/harness/desktop.ts';
import { browserFlags } from '../../../src/host/browser-flags.ts';

/** Only ends a hang, such as a page that is held up by a dialog of its own. */
const ANSWER_WITHIN_MS = 60_000;

interface Answer {
  id?: number;
  result?: unknown;
  error?: { message: string };
}

/**
 * One Chromium for a whole evaluation. The harness loads pages and reads their state over a DevTools pipe, which only
 * this process holds. Playwright is not used: it fakes the page's focus and answers its dialogs.
 */
export class Browser {
  readonly #desktop: PrivateDesktop;
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #nextId = 1;
  #tab: { targetId: string; sessionId: string } | null = null;

  constructor(desktop: PrivateDesktop) {
    this.#desktop = desktop;
    const flags = [...browserFlags(mkdtempSync(join(desktop.folder, 'profile-')), true), '--remote-debugging-pipe'];
    this.#child = desktop.launch('chromium', [...flags, '--no-startup-window'], {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    });
    if (this.#child.pid === undefined) throw new Error('chromium is not installed.');
    let rest = '';
    (this.#child.stdio[4] as Readable).setEncoding('utf8').on('data', (chunk: string) => {
      const messages = (rest + chunk).split('\0');
      rest = messages.pop() ?? '';
      for (const answer of messages.map((text): Answer => JSON.parse(text)))
        this.#waiting.get(answer.id ?? 0)?.(answer);
    });
    for (const pipe of this.#child.stdio) pipe?.on('error', () => {});
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Shows the address in the only tab, with no history behind it, and gives the page's title. */
  async show(url: string): Promise<string> {
    const tabs = await this.tabs();
    if (!tabs.some((tab) => tab.targetId === this.#tab?.targetId)) {
      const blank = { url: 'about:blank', newWindow: true };
      const { targetId } = await this.#send<{ targetId: string }>('Target.createTarget', blank);
      this.#tab = { targetId, sessionId: await this.#attach(targetId) };
    }
    for (const { targetId } of tabs) {
      if (targetId !== this.#tab?.targetId) await this.#send('Target.closeTarget', { targetId });
    }
    await this.#inTab('Page.navigate', { url });
    const loaded = `location.href === ${JSON.stringify(url)} && document.readyState === 'complete'`;
    await until(`${url} to load`, () => this.evaluate<boolean>(loaded).catch(() => false));
    await this.#inTab('Page.resetNavigationHistory').catch(() => {});
    await this.#inTab('Page.bringToFront');
    return this.evaluate('document.title');
  }

  /** Evaluates in whichever tab shows the address. */
  async evaluateAt<T>(url: string, expression: string): Promise<T> {
    const tab = (await this.tabs()).find((one) => one.url === url);
    if (!tab) throw new Error(`No tab shows ${url}.`);
    return this.evaluate(expression, await this.#attach(tab.targetId));
  }

  async evaluate<T>(expression: string, session = this.#tab?.sessionId): Promise<T> {
    const { result, exceptionDetails } = await this.#send<{
      result: { value: T; description?: string };
      exceptionDetails?: unknown;
    }>('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true }, session);
    if (exceptionDetails) throw new Error(`The page could not be read: ${result.description?.split('\n')[0]}`);
    return result.value;
  }

  async tabs(): Promise<{ targetId: string; url: string }[]> {
    const { targetInfos } = await this.#send<{ targetInfos: { targetId: string; type: string; url: string }[] }>(
      'Target.getTargets',
    );
    return targetInfos.filter((target) => target.type === 'page');
  }

  /** The process stays, so that the next page opens quickly. */
  async closeWindows(): Promise<void> {
    for (const { targetId } of await this.tabs()) await this.#send('Target.closeTarget', { targetId });
    this.#tab = null;
  }

  end(): Promise<void> {
    return this.#desktop.end(this.#child);
  }

  async #attach(targetId: string): Promise<string> {
    return (await this.#send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true })).sessionId;
  }

  #inTab<T>(method: string, params: object = {}): Promise<T> {
    return this.#send(method, params, this.#tab?.sessionId);
  }

  #send<T>(method: string, params: object = {}, sessionId?: string): Promise<T> {
    const id = this.#nextId++;
    (this.#child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise<T>((resolve, reject) => {
      const late = setTimeout(() => reject(new Error(`Chromium did not answer ${method}.`)), ANSWER_WITHIN_MS);
      this.#waiting.set(id, ({ result, error }) => {
        clearTimeout(late);
        if (error) reject(new Error(`${method}: ${error.message}`));
        else resolve(result as T);
      });
    }).finally(() => this.#waiting.delete(id));
  }
}
