import { expect, test } from 'vitest';
import { LocalEncoder } from './encoder.ts';

const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, index) => sum + value * b[index], 0);

test('a paraphrase is nearer than another word, and a text keeps its vector', async () => {
  const encoder = new LocalEncoder();
  const [phrase, near, far] = await encoder.embed(['get rid of', 'remove', 'print']);
  expect(dot(phrase, near)).toBeGreaterThan(dot(phrase, far) + 0.2);
  expect((await encoder.embed(['new', 'remove']))[1]).toBe(near);
  await encoder.close();
}, 120_000);

test('without the model, and told to stay offline, it gives nothing', async () => {
  const encoder = new LocalEncoder({ FARTHING_MODELS: '/nonexistent/models', HF_HUB_OFFLINE: '1' });
  expect(await encoder.embed(['save'])).toBeNull();
});
