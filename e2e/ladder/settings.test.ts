import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { App } from '../app/launch.ts';
import { PrivateDesktop, until } from '../harness/desktop.ts';
import { chatServer, closeServers, decisionServer } from './servers.ts';

const KEY = 'key-0123456789abcdef';
let desktop: PrivateDesktop;
let app: App;

afterAll(async () => {
  closeServers();
  await app?.close();
  await desktop?.stop();
});

test('a provider is set up and tested in Settings, and its key goes to its own server alone', async () => {
  const [server, other, writer] = [
    await decisionServer(() => ({}), { key: KEY }),
    await decisionServer(() => ({})),
    await chatServer(() => 'Hello'),
  ];
  desktop = await PrivateDesktop.start();
  app = await App.launch(desktop, { env: { FARTHING_WRITER_URL: writer.url } });
  const page = await app.openLibrary('Settings');
  await page.getByRole('option', { name: 'Models' }).click();
  const smarter = page.getByRole('region', { name: 'Make Farthing smarter' });
  await smarter.getByText(/Set by FARTHING_WRITER_URL/).waitFor();
  expect(await smarter.getByRole('button').allInnerTexts()).toEqual(['Test']);
  await page.getByText('Advanced').click();
  const section = page.getByRole('region', { name: 'System One' });
  async function enter(label: string, text: string) {
    await section.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  }
  async function tested(within: typeof section, verdict: RegExp) {
    await within.getByRole('button', { name: 'Test' }).click();
    await within.getByText(verdict).waitFor();
  }

  await section.getByLabel('Provider').selectOption('Another server');
  await enter('Address', 'not an address');
  await section.getByText(/Enter an http or https address/).waitFor();
  await enter('Address', server.url);
  await section.getByLabel('Key').waitFor();
  await tested(section, /did not accept the key/);
  await enter('Key', KEY);
  await section.getByText(/There is no keyring/).waitFor();
  await tested(section, /jev-latest answered in/);
  await tested(page.getByRole('region', { name: 'Writer' }), /default answered in/);
  await page.getByText(/\$0\.0000\d+ in 2 calls/).waitFor();
  await page.getByLabel('Use vision').click();
  await page.getByRole('region', { name: 'Vision' }).getByLabel('Provider').waitFor();
  await page.getByText('In use: System One, vision').waitFor();
  expect(await app.audit(page, 'models')).toEqual([]);

  const told = await page.evaluate(() => window.farthing.request('models:status', {}));
  const files = readdirSync(app.home, { recursive: true, encoding: 'utf8' }).filter((file) => /\.jsonl?$/.test(file));
  const stored = files.map((file) => readFileSync(join(app.home, file), 'utf8'));
  expect(JSON.stringify([told, stored, await page.content(), writer.requests])).not.toContain(KEY);

  await enter('Address', other.url);
  await section.getByLabel('Key').waitFor();
  await section.getByRole('button', { name: 'Test' }).click();
  expect((await until('the request', () => other.requests[0])).headers.authorization).toBeUndefined();
  expect(app.errors).toEqual([]);
});
