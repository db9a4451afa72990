import type { SafeStorage } from 'electron';
import type { Keyring } from '../host/models/key-store.ts';

/** On Linux, this marks what Chromium has sealed with the key in its own source, for want of a keyring. */
const PUBLIC_KEY_TAG = 'v10';

/** Electron's `safeStorage`. Its synchronous calls go in Electron 46, and the others came in 42. */
export function keyringOf(storage: SafeStorage, platform: NodeJS.Platform): Keyring {
  const isAsync = typeof storage.encryptStringAsync === 'function';
  const seal = async (text: string) => (isAsync ? storage.encryptStringAsync(text) : storage.encryptString(text));
  return {
    async encrypt(text) {
      // Being "available" says nothing: the asynchronous check passes with no keyring, and with one that was refused.
      const sealed = await seal(text).catch(() => null);
      return platform === 'linux' && sealed?.toString('latin1').startsWith(PUBLIC_KEY_TAG) ? null : sealed;
    },
    decrypt: async (data) => (isAsync ? (await storage.decryptStringAsync(data)).result : storage.decryptString(data)),
  };
}
