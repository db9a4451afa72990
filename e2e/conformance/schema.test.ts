/** The protocol's schema, exported as JSON Schema and held against what the Rust side takes, gives and can say. */
import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import {
  ErrorCode,
  Grant,
  HelperEvent,
  MAX_NODE_TEXT,
  type Method,
  Modifier,
  methods,
  RawState,
  WindowInfo,
} from '../../native/protocol.ts';
import { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { until } from '../harness/desktop.ts';
import { TextEdit } from '../mac/apps/text-edit.ts';
import { FIXTURE_HELPER, noFixtureHelper, SimulatedMac } from '../mac/simulator/mac.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const exported = (schema: z.ZodType): Schema => z.toJSONSchema(schema, { unrepresentable: 'any' });

/** A value for each word and alternative that the schema allows, with the rest at their first. */
function samples(schema: Schema): unknown[] {
  if (schema.enum) return schema.enum;
  if (schema.anyOf) return schema.anyOf.flatMap(samples);
  if (Array.isArray(schema.type)) return schema.type.flatMap((type) => samples({ ...schema, type }));
  if (schema.type === 'array') return samples(schema.items as Schema).map((one) => [one]);
  if (schema.type !== 'object') return [{ string: 'a', number: 1, boolean: false, null: null }[schema.type ?? 'null']];
  const fields = Object.entries(schema.properties).map(
    ([name, field]) => [name, name === 'pixels' ? [new Uint8Array(1)] : samples(field as Schema)] as const,
  );
  const first = Object.fromEntries(fields.map(([name, values]) => [name, values[0]]));
  return [first, ...fields.flatMap(([name, values]) => values.slice(1).map((value) => ({ ...first, [name]: value })))];
}

describe.skipIf(noFixtureHelper)('the Rust side of the protocol', () => {
  let mac: SimulatedMac;
  let helper: HelperDesktop;
  const unparsed: object[] = [];
  const failure = (method: Method, params: unknown) =>
    helper.call(method, params as never).then(
      () => '',
      (error) => `${error.code}: ${error.message}`,
    );

  beforeAll(async () => {
    mac = await SimulatedMac.start([new TextEdit()]);
    helper = new HelperDesktop(
      ({ message, exit }) =>
        mac.startHelper({
          exit,
          message(one) {
            unparsed.push(one as object);
            message(one);
          },
        }),
      'darwin',
    );
  });
  afterAll(() => helper.close().finally(() => mac.stop()));

  it.each(Object.keys(methods) as Method[])('takes every form of %s, and none that lacks a field', async (method) => {
    const schema = exported(methods[method].params);
    const forms = samples(schema) as object[];
    // The samples name no real window, element or app. The caller's side checks each result against its schema.
    for (const form of forms) expect(await failure(method, form)).toMatch(/^$|^gone|^not-found/);
    for (const name of schema.required ?? []) {
      expect(await failure(method, { ...forms[0], [name]: undefined }), `without ${name}`).toMatch(/^bad-request/);
    }
  });

  it('has exactly the words of the schema', () => {
    const vocabulary = JSON.parse(execFileSync(FIXTURE_HELPER, ['--vocabulary'], { encoding: 'utf8' }));
    const ofEvent = (field: string) => HelperEvent.options.map(({ shape }) => shape[field]).find(Boolean);
    const schemas = {
      ErrorCode,
      Grant,
      Modifier,
      State: RawState,
      WindowKind: WindowInfo.shape.kind,
      WindowOp: methods.window.params.shape.op,
      Button: methods.click.params.shape.button,
      Scope: methods.tree.params.shape.scope,
      Layout: methods.recognize.params.shape.layout,
      Change: ofEvent('change'),
      InputKind: ofEvent('kind'),
    };
    expect(vocabulary).toEqual(
      Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, exported(schema).enum])),
    );
  });

  it('tells of a key and of a button in exactly the fields of the schema', async () => {
    await helper.call('recordInput', { on: true });
    await helper.call('chord', { key: 'a', modifiers: Modifier.options });
    await helper.call('click', { x: 5, y: 500, button: 'right', count: 1, modifiers: [] });
    const told = () => unparsed.filter((message) => 'time' in message);
    await until('the key and the click', () => told().length === 3);
    await helper.call('recordInput', { on: false });
    expect(told().map((event) => HelperEvent.parse(event))).toEqual(told());
    expect(told()).toMatchObject([
      { modifiers: expect.arrayContaining(Modifier.options) },
      { button: 'right', down: true },
      { button: 'right', down: false },
    ]);
  });

  it("cuts a node's text at the protocol's limit", async () => {
    mac.launch(new TextEdit('x'.repeat(MAX_NODE_TEXT + 1)));
    const [window] = (await helper.call('windows', {})).windows;
    const { nodes } = await helper.call('tree', {
      window: window.id,
      scope: 'visible',
      maxNodes: 100,
      budgetMs: 30_000,
    });
    expect(nodes.find(({ role }) => role === 'AXTextArea').value).toHaveLength(MAX_NODE_TEXT);
  });
});
