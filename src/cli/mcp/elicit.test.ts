import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test } from 'vitest';
import { Elicitor } from './elicit.ts';

const prompt = (fields: object) => ({ type: 'prompt', id: 1, prompt: fields });
const CONFIRM = prompt({ kind: 'confirm', text: 'press Delete', reason: 'It deletes.', covers: [] });

/** What a run is told when the client answers each form with `reply`. */
async function answered(event: object, reply: (schema) => object) {
  const server = new Server({ name: 'farthing', version: '1' });
  const capabilities = { elicitation: { form: { applyDefaults: true } } };
  const client = new Client({ name: 'test', version: '1' }, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, ({ params }) => reply(params.requestedSchema));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(near), client.connect(far)]);
  return new Elicitor(server).answer(event, new AbortController().signal).finally(() => client.close());
}

describe.each([
  ['a confirmation', CONFIRM, { type: 'confirm', id: 1, yes: true }, { type: 'confirm', id: 1, yes: false }],
  ['a hand-over', prompt({ kind: 'hand-over', text: 'Type the password.' }), { type: 'resume' }, { type: 'stop' }],
  ['a pause', { type: 'paused', reason: 'You clicked outside Farthing.' }, { type: 'resume' }, { type: 'stop' }],
])('%s', (_name, event, goesOn, stops) => {
  test('goes on when Yes is chosen in a form that requires a choice', async () => {
    const choose = ({ required: [name], properties }) => ({
      action: 'accept',
      content: { [name]: properties[name].enum.find((choice) => choice === 'Yes') },
    });
    expect(await answered(event, choose)).toEqual(goesOn);
  });

  test.each([
    ['accepts with empty content, to which it adds the defaults', () => ({ action: 'accept', content: {} })],
    ['accepts with no content', () => ({ action: 'accept' })],
    [
      'takes the first choice',
      ({ properties }) => ({ action: 'accept', content: { proceed: properties.proceed.enum[0] } }),
    ],
    ['makes up a value', () => ({ action: 'accept', content: { proceed: true } })],
    ['declines a form that holds Yes', () => ({ action: 'decline', content: { proceed: 'Yes' } })],
    ['cancels', () => ({ action: 'cancel' })],
  ])('does not go on when the client %s', async (_how, reply) => {
    expect(await answered(event, reply)).toEqual(stops);
  });
});

test.each([
  ['question', { text: 'Which name?' }, { type: 'stop', reason: 'You gave no answer.' }],
  ['pick', { text: 'Which?', candidates: [{ text: 'press Delete' }] }, { type: 'pick', id: 1, index: null }],
])('an empty acceptance answers no %s', async (kind, fields, command) => {
  expect(await answered(prompt({ kind, ...fields }), () => ({ action: 'accept', content: {} }))).toEqual(command);
});
