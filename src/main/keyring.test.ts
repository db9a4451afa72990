import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SafeStorage } from 'electron';
import { expect, it, onTestFinished } from 'vitest';
import { KeyStore } from '../host/models/key-store.ts';
import { keyringOf } from './keyring.ts';

/** Chromium starts what it seals with the tag of the key. With no tag, the keychain has refused. */
function electron(version: 41 | 46, tag: string | null): SafeStorage {
  const encryptString = (text: string) => {
    if (tag === null) throw new Error('Error while encrypting the text.');
    return Buffer.concat([Buffer.from(tag), Buffer.from(text).reverse()]);
  };
  const decryptString = (data: Buffer) => data.subarray(3).reverse().toString();
  const later = {
    encryptStringAsync: async (text: string) => encryptString(text),
    decryptStringAsync: async (data: Buffer) => ({ result: decryptString(data), shouldReEncrypt: false }),
  };
  return (version === 41 ? { encryptString, decryptString } : later) as SafeStorage;
}

it.each([
  [46, 'darwin', 'v10', 'keyring'],
  [46, 'darwin', null, 'memory'],
  [46, 'linux', 'v11', 'keyring'],
  [46, 'linux', 'v10', 'memory'],
  [41, 'linux', 'v11', 'keyring'],
  [41, 'linux', null, 'memory'],
] as const)('under Electron %i on %s, a key sealed as %s is kept in the %s', async (version, platform, tag, kept) => {
  const folder = mkdtempSync(join(tmpdir(), 'farthing-keys-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'keys.json');
  const store = new KeyStore(file, keyringOf(electron(version, tag), platform));
  await store.set('https://models.example/v1', 'a-key');
  expect(await store.find('https://models.example')).toEqual({ key: 'a-key', kept });
  expect(existsSync(file)).toBe(kept === 'keyring');
});
