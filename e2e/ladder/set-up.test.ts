import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { OLLAMA_MODEL, type SetUpStage } from '../../src/core/planners/model/set-up.ts';
import { madeUp } from '../../src/core/secrets/keys.fixture.ts';
import { Models } from '../../src/host/models/models.ts';
import { WriterSetUp } from '../../src/host/models/writer-set-up.ts';
import { SettingsFile } from '../../src/host/storage/settings-file.ts';
import { DISK_FULL, ollamaServer, type Pull } from './ollama.ts';
import { chatServer, closeServers } from './servers.ts';

afterEach(() => {
  closeServers();
  vi.unstubAllGlobals();
});

const keyring = {
  encrypt: async (text: string) => Buffer.from(text).reverse(),
  decrypt: async (data: Buffer) => data.reverse().toString(),
};

async function start(env: NodeJS.ProcessEnv, stored: object = {}) {
  const home = mkdtempSync(join(tmpdir(), 'farthing-set-up-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  writeFileSync(join(home, 'settings.json'), JSON.stringify(stored));
  const settings = new SettingsFile(join(home, 'settings.json'));
  await settings.load();
  const models = new Models(home, env, () => settings.value, keyring);
  const stages: SetUpStage[] = [];
  const setUp = new WriterSetUp({ models, settings, env }, (stage) => stages.push(stage));
  const keptFor = () => Object.keys(JSON.parse(readFileSync(join(home, 'keys.json'), 'utf8')));
  return { setUp, stages, settings, models, keptFor };
}

describe('a key', () => {
  const KEYS = {
    anthropic: `sk-ant-api03-${madeUp(40)}`,
    openai: `sk-proj-${madeUp(40)}`,
    openrouter: `sk-or-v1-${madeUp(40)}`,
  };

  /** Every request goes to a stand-in. Gives the hosts that they were meant for. */
  async function standInForProviders(key: string): Promise<string[]> {
    const server = await chatServer(() => 'Hello', { key });
    const [send, hosts] = [fetch, [] as string[]];
    vi.stubGlobal('fetch', (input: string, init: RequestInit) => {
      const { host, pathname } = new URL(input);
      hosts.push(host);
      return send(server.url + (pathname === '/v1/messages' ? '/anthropic/v1/messages' : '/v1/chat/completions'), init);
    });
    return hosts;
  }

  test.each([
    ['anthropic', 'api.anthropic.com', 'claude-haiku-4-5'],
    ['openai', 'api.openai.com', 'gpt-4.1-mini'],
    ['openrouter', 'openrouter.ai', 'openai/gpt-4.1-mini'],
  ] as const)('of %s is kept for %s and tried there, whatever was set before', async (provider, host, model) => {
    const hosts = await standInForProviders(KEYS[provider]);
    const writer = { provider: 'custom', url: 'https://earlier.example', model: 'm', inputPrice: 0 };
    const { setUp, stages, settings, keptFor } = await start({}, { writer });
    await setUp.useKey(provider, KEYS[provider]);
    expect(stages.at(-1)).toEqual({ at: 'tested', ok: true, text: expect.stringContaining(`${model} answered`) });
    expect([hosts, keptFor()]).toEqual([[host], [`https://${host}`]]);
    expect(settings.value.writer).toMatchObject({ provider, url: '', inputPrice: null });
  });

  test('that is turned down is said to be, until the writer changes', async () => {
    await standInForProviders('another key');
    const { setUp, stages, settings } = await start({});
    await setUp.useKey('openai', KEYS.openai);
    expect(stages.at(-1)).toMatchObject({ ok: false, text: expect.stringContaining('did not accept the key') });
    expect(JSON.stringify(stages)).not.toContain(KEYS.openai);
    await settings.update({ writer: { ...settings.value.writer, model: 'other' } });
    expect(stages.at(-1)).toEqual({ at: 'idle' });
  });

  test("is neither kept for nor sent to a provider when it is another's, is no key, or would not be used", async () => {
    const hosts = await standInForProviders('');
    const { setUp, models } = await start({}, { writer: { provider: 'openrouter', model: 'm' } });
    await expect(setUp.useKey('openai', KEYS.anthropic)).rejects.toThrow('Anthropic’s, so it is not sent to OpenAI');
    await expect(models.setKey('writer', KEYS.openai)).rejects.toThrow('not sent to OpenRouter');
    await expect(setUp.useKey('openai', 'two words')).rejects.toThrow('one word');
    expect(await models.status('writer')).toMatchObject({ model: 'm', key: null });
    const overruled = await start({ FARTHING_WRITER_URL: 'https://mine.example' });
    await expect(overruled.setUp.useKey('openai', KEYS.openai)).rejects.toThrow('FARTHING_WRITER_URL');
    expect(hosts).toEqual([]);
  });

  test.each([
    ['is forgotten', 'off', []],
    ['stays while System One needs it', 'openrouter', ['https://openrouter.ai']],
  ])('%s when the writer is turned off, with the vision that used it', async (_what, provider, kept) => {
    await standInForProviders(KEYS.openrouter);
    const stored = { systemOne: { provider, model: 'jev' }, vision: { on: true } };
    const { setUp, settings, models, keptFor } = await start({}, stored);
    await setUp.useKey('openrouter', KEYS.openrouter);
    await setUp.turnOff();
    expect(settings.value).toMatchObject({ writer: { provider: 'off' }, vision: { on: false } });
    expect([keptFor(), (await models.forRun('auto')).problems]).toEqual([kept, []]);
  });
});

describe('Ollama', () => {
  test('with the model is used at once, with its thinking off', async () => {
    const ollama = await ollamaServer(['other:latest', OLLAMA_MODEL.name]);
    const { setUp, stages, models } = await start({ OLLAMA_HOST: ollama.host });
    await setUp.findOllama();
    expect(stages.map(({ at }) => at)).toEqual(['looking', 'testing', 'tested']);
    expect(ollama.requests).toMatchObject([{ path: '/api/tags' }, { body: { reasoning_effort: 'none' }, status: 200 }]);
    expect(await models.status('writer')).toMatchObject({ url: `${ollama.url}/v1`, price: { input: 0, output: 0 } });
  });

  test("adds up a download's layers, and tells only of steps that can be seen", async () => {
    const ollama = await ollamaServer();
    const { setUp, stages } = await start({ OLLAMA_HOST: ollama.host });
    const pulled = setUp.pullIntoOllama();
    const pull = await ollama.nextPull();
    for (const share of [0.5, 0.5001, 1]) pull.reach(share);
    pull.send({ status: 'pulling 2', digest: 'sha256:2', total: 6e8 });
    pull.succeed();
    await pulled;
    expect(stages.slice(-6)).toMatchObject([
      { done: 1.7e9, total: 3.4e9 },
      { done: 3.4e9, total: 3.4e9 },
      { done: 3.4e9, total: 4e9 },
      { at: 'verifying' },
      { at: 'testing' },
      { at: 'tested', ok: true },
    ]);
  });

  const TOO_OLD =
    'pull model manifest: 412: \nThe model you are attempting to pull requires a newer version of Ollama.';
  test.each<[RegExp, (pull: Pull) => void]>([
    [/disk .* is full\. Make room for 3\.4 GB/, (pull) => pull.fail(DISK_FULL)],
    [/too old/, (pull) => pull.fail(TOO_OLD)],
    [/could not reach its library/, (pull) => pull.fail('pull model manifest: dial tcp: lookup: no such host')],
    [/could not download the model \(digest mismatch\)/, (pull) => pull.fail('digest mismatch')],
    [/broke off/, (pull) => pull.response.end()],
    [/broke off/, (pull) => pull.response.destroy()],
  ])('sets nothing up after a download that fails, and says %s', async (words, end) => {
    const ollama = await ollamaServer();
    const { setUp, stages, settings } = await start({ OLLAMA_HOST: ollama.host });
    const pulled = setUp.pullIntoOllama();
    end(await ollama.nextPull());
    await pulled;
    expect(stages.at(-1)).toEqual({ at: 'failed', text: expect.stringMatching(words) });
    expect(settings.value.writer.provider).toBe('off');
  });

  test('can be cancelled before it has begun to answer', async () => {
    const ollama = await ollamaServer();
    ollama.next.push('hang');
    const { setUp, stages } = await start({ OLLAMA_HOST: ollama.host });
    const pulled = setUp.pullIntoOllama();
    await expect.poll(() => ollama.requests).toHaveLength(1);
    setUp.cancel();
    await pulled;
    expect(stages.at(-1)).toEqual({ at: 'idle' });
    await expect.poll(() => ollama.requests[0].dropped).toBe(true);
  });

  test('is told from another server at its address', async () => {
    const other = await chatServer(() => 'Hello');
    const { setUp, stages } = await start({ OLLAMA_HOST: other.url });
    await setUp.findOllama();
    expect(stages.at(-1)).toEqual({ at: 'failed', text: expect.stringContaining('does not list its models') });
  });
});
