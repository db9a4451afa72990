import { rmSync } from 'node:fs';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { showing } from '../../src/core/run/play.fixture.ts';
import { until } from '../harness/desktop.ts';
import { buttons, field, HOMES, item, ladderWith, situation } from './rig.ts';
import { type Belief, closeServers, type Dialect, decisionServer, serve } from './servers.ts';

afterEach(() => {
  closeServers();
  vi.unstubAllEnvs();
});
afterAll(() => rmSync(HOMES, { recursive: true, force: true }));

const KEY = 'ts-0123456789abcdef';
const THEMES = buttons('Daylight', 'Midnight', 'Sepia');
/** No label says it, so the embedded planner cannot place it. */
const VAGUE = situation('soothe my eyes', THEMES);
const MIDNIGHT: Belief = { kind: 'press', item: /Midnight/ };
const MANY = buttons(...Array.from({ length: 60 }, (_, index) => `Swatch ${index}`), 'Midnight');
const SOON = { 'retry-after-ms': '1' };

async function setUp(
  belief: Belief | ((state) => Belief) = MIDNIGHT,
  { settings = {}, name = undefined, ...options } = {},
) {
  const server = await decisionServer(typeof belief === 'function' ? belief : () => belief, { key: KEY, ...options });
  return { server, ...(await ladderWith({ TYPESAFE_BASE_URL: server.url, TYPESAFE_API_KEY: KEY }, settings, name)) };
}

describe('asking', () => {
  test('it is not asked when the embedded planner is sure, unless it is set to go first', async () => {
    const second = await setUp();
    expect((await second.decide(situation('click Midnight', THEMES))).decidedBy).toBe('embedded');
    expect(second.server.requests).toHaveLength(0);
    const first = await setUp(MIDNIGHT, { settings: { systemOne: { first: true } } });
    expect((await first.decide(situation('click Midnight', THEMES))).decidedBy).toBe('systemone');
  });

  test('one request holds separate questions, each with none, and is recorded, priced and booked as sent', async () => {
    const { server, decide, models } = await setUp({ ...MIDNIGHT, p: 0.9 });
    const decision = await decide(VAGUE);
    expect(decision.choice.move).toMatchObject({ verb: 'press', item: { label: 'Midnight' } });
    expect(server.requests).toHaveLength(1);
    const [{ body }] = server.requests;
    expect(Object.keys(body.questions)).toEqual(['kind', 'item', 'value', 'met']);
    for (const name of ['kind', 'item', 'value']) expect(body.questions[name].criteria).toHaveProperty('none');
    expect(JSON.stringify(body).match(/Midnight/g)).toHaveLength(1);
    expect(decision.confidence).toBeCloseTo((0.9 - 1 / 4) / (1 - 1 / 4), 2);
    expect(decision.options.reduce((sum, { p }) => sum + p, 0)).toBeCloseTo(1);
    const [call] = decision.calls;
    expect(call.request).toEqual(body);
    expect(call.usd).toBeCloseTo((Math.ceil(JSON.stringify(body).length / 4) * 0.042) / 1e6, 12);
    expect(await models.ledger.day(Date.now())).toEqual({ usd: call.usd, calls: 1 });
  });

  test("it can put one of the goal's texts in a field that the scorer did not pair with it", async () => {
    const { decide } = await setUp({ kind: 'fill', item: /Alias/, value: /'Kit'/ }, { name: 'systemone' });
    const { choice } = await decide(situation('they call me "Kit"', [field('Town'), field('Alias')]));
    expect(choice.move).toMatchObject({ verb: 'type', item: { label: 'Alias' }, value: 'Kit' });
  });

  test('a move that came to nothing is not offered again, and does not make the goal met', async () => {
    const { server, play } = await setUp(({ screen }) => ({ ...MIDNIGHT, met: screen.recent_moves ? 0.97 : 0 }));
    expect((await play(VAGUE.goal, VAGUE.snapshot)).log).toEqual(['press Midnight', 'none']);
    expect(server.requests[1].body.state.screen.already_tried_here[0]).toContain('Midnight');
    const { log } = await play(VAGUE.goal, VAGUE.snapshot, { 'press Midnight': showing('text:Theme changed') });
    expect(log).toEqual(['press Midnight', 'done']);
  });

  test("the ends of a column are worked out for it, and an address's query is not sent", async () => {
    const prices = [9, 4, 30].map((value, index) =>
      item(`p${index}`, 'cell', `$${value}`, {
        row: { list: 'l', index, count: 3, text: `Lamp ${index} $${value}` },
        facts: { amount: { value, currency: 'USD' } },
      }),
    );
    const { server, decide } = await setUp({}, { name: 'systemone' });
    const given = situation('soothe my eyes', prices);
    await decide({ ...given, snapshot: { ...given.snapshot, url: 'https://shop.example/cart?session=abc123' } });
    const [{ body }] = server.requests;
    expect(body.state.screen.facts).toEqual(['lowest amount: Lamp 1 $4', 'highest amount: Lamp 2 $30']);
    expect(JSON.stringify(body)).not.toMatch(/abc123/);
  });

  test.each<[Dialect, number | null]>([
    ['typesafe', null],
    ['openrouter', null],
    ['llamacpp', 52],
    ['ollama', 26],
    ['vllm', null],
  ])("on none the list widens, within %s's limit", async (dialect, maxOptions) => {
    const { server, decide } = await setUp(MIDNIGHT, { dialect, settings: { systemOne: { maxOptions } } });
    const { choice, calls } = await decide(situation(VAGUE.goal, MANY));
    expect(choice.move.item.label).toBe('Midnight');
    expect(JSON.stringify(server.requests[0].body)).not.toContain('Midnight');
    // Only a server whose limit was not given has to turn a list away.
    expect(server.requests.filter(({ status }) => status !== 200)).toHaveLength(dialect === 'vllm' ? 1 : 0);
    if (dialect === 'openrouter') expect(calls[0].usd).toBe(0.0007);
  });

  test('a state that is too large is sent again smaller', async () => {
    const wordy = buttons(
      'Midnight',
      ...Array.from({ length: 20 }, (_, index) => `Swatch ${index} ${'hue '.repeat(30)}`),
    );
    const { server, decide } = await setUp(MIDNIGHT, { tokens: 800 });
    expect((await decide(situation(VAGUE.goal, wordy))).choice.move.item.label).toBe('Midnight');
    expect(server.requests.map(({ status }) => status)).toEqual([400, 200]);
  });
});

describe('failing', () => {
  test('throttling and overload are tried again twice, and each attempt is recorded', async () => {
    const { server, decide } = await setUp();
    server.next.push({ status: 429, headers: SOON, body: {} }, { status: 529, headers: SOON, body: {} });
    const { decidedBy, calls } = await decide(VAGUE);
    expect(decidedBy).toBe('systemone');
    expect(calls.map(({ error }) => error?.match(/\((\d+)\)/)?.[1])).toEqual(['429', '529', undefined]);
  });

  test.each([
    ['overload', 3, { status: 503, headers: SOON, body: { detail: 'busy' } }, /overloaded.*503: busy/],
    ['a long pause', 1, { status: 429, headers: { 'retry-after': '3600' }, body: {} }, /throttling/],
    ['no credit', 1, { status: 402, body: { error: { code: 402, message: 'Top up' } } }, /no credit left.*Top up/],
    ['a chat model', 1, { status: 501, body: {} }, /cannot do this with its model/],
    ['a refusal', 1, { body: { answers: { kind: { type: 'refusal' } } } }, /refused/],
    ['a page of HTML', 1, { body: '<html>' }, /not JSON/],
    ['no answers', 1, { body: {} }, /holds no answers/],
    ['an endless answer', 1, { body: 'x'.repeat(2 ** 21) }, /over 1 MB/],
    [
      'a made-up option',
      1,
      { body: { answers: { met: { noul: 0 }, kind: { probabilities: { pay: 1 } } } } },
      /not offered/,
    ],
    [
      'odds that do not add up',
      1,
      { body: { answers: { met: { noul: 0 }, kind: { probabilities: { press: 1, none: 1 } } } } },
      /sum to 1/,
    ],
  ])('after %s it falls back a rung and says why', async (_what, attempts, reply, cause) => {
    const { server, decide, notices } = await setUp();
    server.next.push(reply, reply, reply);
    const { decidedBy, reason } = await decide(VAGUE);
    expect([decidedBy, server.requests.length]).toEqual(['embedded', attempts]);
    expect(reason).toMatch(cause);
    expect(notices.at(-1)).toMatch(cause);
  });

  test('a server that never answers is timed out', async () => {
    const { server, decide } = await setUp(MIDNIGHT, { settings: { systemOne: { timeoutSeconds: 0.05 } } });
    server.next.push('hang', 'hang', 'hang');
    expect((await decide(VAGUE)).reason).toContain('did not answer within 0.05 s');
  });

  test('a bad key is tried once in a run, and is not repeated from what the server says', async () => {
    const { server, decide } = await setUp(MIDNIGHT, { key: 'another' });
    const decision = await decide(VAGUE);
    await decide(VAGUE);
    expect(server.requests).toHaveLength(1);
    expect(decision.reason).toContain('did not accept the key');
    expect(JSON.stringify(decision)).not.toContain(KEY);
  });

  test('asked for by name, its failure stops the run, and so does its absence', async () => {
    const { decide } = await setUp(MIDNIGHT, { key: 'another', name: 'systemone' });
    await expect(decide(VAGUE)).rejects.toThrow(/did not accept the key/);
    await expect(ladderWith({}, {}, 'systemone')).rejects.toThrow(/not set up/);
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await serve(() => ({ body: {} }));
    const { server, decide } = await setUp();
    server.next.push({ status: 307, headers: { location: `${elsewhere.url}/v1/systemone` }, body: {} });
    expect((await decide(VAGUE)).reason).toContain('redirect');
    expect(elsewhere.requests).toHaveLength(0);
  });

  test("a server with no key of its own is sent none, whatever the client's variable holds", async () => {
    vi.stubEnv('TYPESAFE_API_KEY', KEY);
    const server = await decisionServer(() => MIDNIGHT);
    const settings = { systemOne: { provider: 'ollama', url: server.url, model: 'local' } };
    const { calls } = await (await ladderWith({ TYPESAFE_API_KEY: KEY }, settings)).decide(VAGUE);
    expect(server.requests[0].headers.authorization).toBeUndefined();
    expect(calls[0].usd).toBe(0);
  });

  test('no call is made that could pass the spending cap', async () => {
    const { server, decide, meter } = await setUp(MIDNIGHT, { settings: { spendingCap: 0.00004 } });
    const decisions = [];
    for (let step = 0; step < 6; step++) decisions.push(await decide(VAGUE));
    expect(server.requests.length).toBeGreaterThan(0);
    expect(meter.calls.reduce((sum, { usd }) => sum + usd, 0)).toBeLessThanOrEqual(0.00004);
    expect(decisions.at(-1).reason).toContain('spending cap');
  });

  test.each([
    ['a call in flight', 'hang' as const],
    ['the pause before a retry', { status: 429, headers: { 'retry-after': '19' }, body: {} }],
  ])('Stop ends %s', async (_what, reply) => {
    const { server, decide, stop, meter } = await setUp(MIDNIGHT, { settings: { systemOne: { timeoutSeconds: 600 } } });
    server.next.push(reply);
    const deciding = decide(VAGUE);
    await until('the request', () => (reply === 'hang' ? server.requests[0] : meter.calls[0]?.response));
    stop.abort(new Error('Stopped.'));
    await expect(deciding).rejects.toThrow('Stopped.');
    if (reply === 'hang') await until('the connection to close', () => server.requests[0].dropped);
    expect(server.requests).toHaveLength(1);
  });
});
