import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { homeFolder, packageRoot } from '../../src/host/paths.ts';
import { RunStore } from '../../src/host/storage/run-store.ts';
import { BIN, farthing } from '../harness/cli.ts';
import { openBrowser, openProgram, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { observeByConfig } from '../harness/mcp.ts';
import { type Site, servePages } from '../harness/pages.ts';

const PAGE = `<title>Account</title><h1>Account</h1>
<p><label><input type="checkbox" onchange="report('newsletter ' + this.checked)"> Newsletter</label>
<p><label><input type="checkbox" onchange="report('offers ' + this.checked)"> Special offers</label>
<p><button onclick="report('deleted'); gone.textContent += ' Deleted.'">Delete account</button> <span id="gone"></span>`;

const FIELDS = ['Street', 'Town', 'County', 'Postcode', 'Phone', 'Employer', 'Job title', 'Doctor', 'Allergies'];
const FORM = `<title>Registration</title>
<form onsubmit="report(Object.fromEntries(new FormData(this))); this.outerHTML = '<p>Registered</p>'; return false">
${FIELDS.map((name) => `<p><label>${name} <input name="${name}"></label>`).join('')}
<p><label>Language <select name="Language"><option>English<option>Welsh</select></label>
<details><summary>More</summary><label><input type="checkbox" name="Reminders"> Reminders</label></details>
<p><button>Save</button></form>`;

let desktop: PrivateDesktop;
let site: Site;
let env: Record<string, string>;
const clients: Client[] = [];
let plain: Client;

async function connect(onQuestion?: (message: string) => Promise<Record<string, string>>) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: onQuestion ? { elicitation: {} } : {} });
  if (onQuestion) {
    client.setRequestHandler(ElicitRequestSchema, async ({ params }) => ({
      action: 'accept',
      content: await onQuestion(params.message),
    }));
  }
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env }));
  clients.push(client);
  return client;
}

async function call(client: Client, name: string, input: object = {}, options = {}) {
  const { content, isError } = await client.callTool({ name, arguments: { ...input } }, undefined, options);
  return { text: content[0].text as string, isError };
}

async function idOf(label: string) {
  return (await call(plain, 'observe', { query: label })).text.match(new RegExp(`\\[(\\S+)\\] \\w+ '${label}'`))[1];
}

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  env = { ...desktop.env, FARTHING_HOME: join(desktop.home, 'farthing') };
  site = await servePages({ '/': PAGE, '/form': FORM });
  await openBrowser(desktop, site.url('/'), /Account/);
  plain = await connect();
});
beforeEach(() => {
  site.reports.length = 0;
});
afterAll(async () => {
  await Promise.all(clients.map((client) => client.close()));
  site?.close();
  await desktop?.stop();
});

test('three tools are served, in under 5,000 characters', async () => {
  const { tools } = await plain.listTools();
  expect(tools.map((tool) => tool.name)).toEqual(['observe', 'act', 'run']);
  expect(JSON.stringify(tools).length).toBeLessThan(5000);
});

test('the printed configuration is enough for a client that has no shell’s variables', async () => {
  const { code, stdout } = await farthing(env, 'mcp', '--config');
  expect([code, JSON.parse(stdout).mcpServers.farthing.args]).toEqual([0, [BIN, 'mcp']]);
  expect((await observeByConfig(stdout, desktop.home)).text).toContain("checkbox 'Newsletter'");
});

test('observe needs no argument, marks its text as untrusted, and filters by a query', async () => {
  const { text } = await call(plain, 'observe');
  expect(text).toMatch(/^Untrusted.*\n<(untrusted-screen-\w+)>\n[\s\S]*checkbox 'Newsletter'[\s\S]*<\/\1>$/);
  expect((await call(plain, 'observe', { limit: 2, ocr: 'never' })).text.match(/\[\S+\] /g)).toHaveLength(2);
  const filtered = await call(plain, 'observe', { query: 'offers' });
  expect(filtered.text).toContain('Special offers');
  expect(filtered.text).not.toContain('Delete account');
});

test('act gives only what changed', async () => {
  const { text } = await call(plain, 'act', { verb: 'set', id: await idOf('Newsletter'), value: 'on' });
  expect(text).toContain('Newsletter');
  expect(text).not.toContain('Special offers');
  expect(await until('the page', () => site.reports[0])).toBe('newsletter true');
});

test('run reports each step as progress', async () => {
  const progress: string[] = [];
  const onprogress = ({ message }) => progress.push(message);
  const { text } = await call(plain, 'run', { goal: 'turn on special offers' }, { onprogress });
  expect(text).toContain('done:');
  expect(progress).toEqual([expect.stringContaining('Special offers')]);
  expect(site.reports).toEqual(['offers true']);
});

test('neither the calling model nor a client that accepts by itself can confirm a deletion, and the user can', async () => {
  const id = await idOf('Delete account');
  expect((await call(plain, 'act', { verb: 'press', id, yes: true })).isError).toBe(true);
  expect((await call(plain, 'run', { goal: 'delete the account', yes: true })).text).toContain('needs-user');

  const answers = [{}, {}, { proceed: 'Yes' }];
  const asked: string[] = [];
  const client = await connect(async (message) => answers[asked.push(message) - 1]);
  expect((await call(client, 'act', { verb: 'press', id })).isError).toBe(true);
  expect((await call(client, 'run', { goal: 'delete the account' })).text).not.toContain('done:');
  expect([asked.length, site.reports]).toEqual([2, []]);
  await call(client, 'act', { verb: 'press', id });
  expect(await until('the page', () => site.reports[0])).toBe('deleted');
  expect(asked[2]).toContain('Delete account');
});

test('a cancelled run ends as aborted, without its move', async () => {
  const cancel = new AbortController();
  const client = await connect(() => {
    cancel.abort();
    return new Promise(() => {});
  });
  await expect(call(client, 'run', { goal: 'press Delete account' }, { signal: cancel.signal })).rejects.toThrow();
  const runs = new RunStore(join(homeFolder(env), 'runs'));
  const end = await until('the end', async () => (await runs.list(1))[0].header?.end);
  expect(end.outcome).toBe('aborted');
  expect(site.reports).toEqual([]);
});

test('run does a job of fourteen moves in one call, and names the fault of a malformed plan', async () => {
  const values = {
    ...Object.fromEntries(FIELDS.map((name, at) => [name, `${at} "x"`])),
    Language: 'Welsh',
    Reminders: 'on',
  };
  const steps = [
    { do: 'open', value: site.url('/form') },
    ...Object.entries(values).map(([on, value]) => ({ do: 'set', on, value })),
    { do: 'press', on: 'Save', expect: [{ on: { text: 'Registered' }, is: 'present' }] },
  ];
  const malformed = await call(plain, 'run', { goal: 'register', plan: { steps: [steps[0], { do: 'tickle' }] } });
  expect(malformed).toEqual({ isError: true, text: expect.stringMatching(/step 2.*'do'.*tickle/is) });

  const { text } = await call(plain, 'run', { goal: 'register', plan: { steps } });
  expect(text).toContain('done:');
  expect(text).toContain('14 steps');
  expect(await until('the form', () => site.reports[0])).toEqual(values);
});

test("the library's example works a calculator, and is the one in the manual", async () => {
  await openProgram(desktop, ['galculator'], /galculator/);
  const example = join(packageRoot, 'examples', 'add-up.mjs');
  const { stdout } = await promisify(execFile)(process.execPath, [example, 'galculator'], { env });
  expect(stdout).toContain('done in 3 steps');
  await tool(desktop, 'xdotool', 'key', 'ctrl+c');
  const copied = () => tool(desktop, 'xclip', '-o', '-selection', 'clipboard').catch(() => '');
  expect(await until('the copied result', copied)).toBe('12');
  expect(readFileSync(join(packageRoot, 'docs', 'agents.md'), 'utf8')).toContain(readFileSync(example, 'utf8'));
});
