import { expect, test } from 'vitest';
import { ollamaAddress } from './ollama.ts';

test.each([
  [undefined, 'http://127.0.0.1:11434'],
  [':5000', 'http://127.0.0.1:5000'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  ['::', 'http://[::1]:11434'],
  ['[::1]:5000', 'http://[::1]:5000'],
  [' "box.example:80" ', 'http://box.example'],
  ['box.example/ollama/', 'http://box.example:11434/ollama'],
  ['https://box.example', 'https://box.example'],
])('OLLAMA_HOST=%s is read as %s', (OLLAMA_HOST, address) => {
  expect(ollamaAddress({ OLLAMA_HOST })).toBe(address);
});

test.each(['ftp://box.example', 'http://me:word@box.example', 'box.example:99999', 'two words'])(
  'OLLAMA_HOST=%s is refused',
  (OLLAMA_HOST) => expect(() => ollamaAddress({ OLLAMA_HOST })).toThrow('OLLAMA_HOST must be'),
);
