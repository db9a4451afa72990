import { ok } from 'node:assert';
import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { tool, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';

export const SHOP = `TAX = 0.2
SHIPPING = 5
def calc(price):
    print("debug")
    return price * (1 + TAX) + SHIPPING
print(calc(10))
print(calc(25))
`;
export const CONFIG = '[app]\ndebug=true\nretries=3\n';
const SETTINGS = '.config/geany/geany.conf';
/** For up to this long, the status bar keeps its greeting and ignores moves of the caret. */
const GREETING_MS = 2_000;

export async function openShop(stage: Stage) {
  stage.write('project/config.ini', CONFIG);
  const { child } = await stage.program(['geany', stage.write('project/shop.py', SHOP)], /^shop\.py - .* - Geany$/);
  await sleep(GREETING_MS);
  return {
    /** Throws unless the project's folder differs from the start in exactly these files. */
    holds(changed: Record<string, string | RegExp> = {}) {
      const files: typeof changed = { 'config.ini': CONFIG, 'shop.py': SHOP, ...changed };
      const [found, names] = [readdirSync(stage.path('project')), Object.keys(files)].map((all) => all.sort().join());
      ok(found === names, `The project holds ${found}, not ${names}.`);
      for (const [name, expected] of Object.entries(files)) {
        const text = stage.read(`project/${name}`);
        const fits = typeof expected === 'string' ? text === expected : expected.test(text);
        ok(fits, `${name} holds ${JSON.stringify(text)}.`);
      }
    },
    async nothingUnsaved() {
      const title = (await stage.windows()).find((one) => /^\*.* - Geany$/.test(one.title))?.title;
      ok(!title, `There are unsaved changes in ${title}.`);
    },
    async quit() {
      const window = (await stage.windows()).find(({ title }) => title.endsWith(' - Geany'));
      if (!window) return;
      await tool(stage.desktop, 'wmctrl', '-ic', String(window.id));
      await until('Geany to quit', () => child.exitCode !== null, 15_000);
    },
    /** Geany writes its settings when Preferences is accepted, and otherwise only when it quits. */
    hasSetting(key: string, expected: string) {
      const settings = existsSync(stage.path(SETTINGS)) ? stage.read(SETTINGS) : '';
      const found = new RegExp(`^${key}=(.*)$`, 'm').exec(settings)?.[1];
      ok(found === expected, `Geany's ${key} is ${found}, not ${expected}.`);
    },
  };
}
