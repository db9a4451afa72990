import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { App } from '../app/launch.ts';
import { farthing } from '../harness/cli.ts';
import { PrivateDesktop } from '../harness/desktop.ts';

let desktop: PrivateDesktop;
let app: App;

afterAll(async () => {
  await app?.close();
  await desktop?.stop();
});

test("Settings reorders apps and turns them off, keeps the list's comments, and shows a flawed recipe", async () => {
  desktop = await PrivateDesktop.start();
  app = await App.launch(desktop);
  const list = join(app.home, 'recipes', 'priority.json');
  mkdirSync(join(app.home, 'recipes'), { recursive: true });
  writeFileSync(list, '{\n  // Mine\n  "Never": ["Desktop"]\n}');
  writeFileSync(join(app.home, 'recipes', 'mine.json'), '{\n"apps": 3 }');
  const page = await app.openLibrary('Settings');
  await page.getByRole('option', { name: 'Recipes' }).click();
  await page.getByText(/mine\.json, line \d/).waitFor();

  await page.getByRole('button', { name: 'Try Media player earlier' }).click();
  await page.getByRole('button', { name: 'Try Media player earlier', disabled: true }).waitFor();
  for (const [name, checked] of [
    ['Script Files', false],
    ['Script Desktop settings', true],
  ] as const) {
    await page.getByRole('checkbox', { name }).click();
    await page.getByRole('checkbox', { name, checked }).waitFor();
  }
  await page.getByText('Files', { exact: false }).last().click();
  expect(await app.audit(page, 'recipes')).toEqual([]);
  const { json } = await farthing(app.env, 'recipes', '--json');
  expect(json.map(({ id, allowed }) => `${id} ${allowed}`)).toEqual(['player true', 'files false', 'desktop true']);
  expect(readFileSync(list, 'utf8')).toContain('// Mine');

  writeFileSync(list, '{ "never": [files] }');
  await page.getByRole('checkbox', { name: 'Use recipes' }).click();
  await page.getByText(/priority\.json, line 1: .* Fix that first/).waitFor();
  expect(readFileSync(list, 'utf8')).toBe('{ "never": [files] }');
  expect(app.errors).toEqual([]);
});
