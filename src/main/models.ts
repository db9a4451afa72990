import { safeStorage } from 'electron';
import type { Keyring } from '../host/models/key-store.ts';
import type { Models } from '../host/models/models.ts';
import type { WriterSetUp } from '../host/models/writer-set-up.ts';
import type { RequestName } from '../preload/channels.ts';
import type { Handlers } from './ipc.ts';

export const systemKeyring: Keyring = {
  // With no keyring, Electron on Linux can fall back to a password that is in its own source.
  available: () =>
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text'),
  encrypt: (text) => safeStorage.encryptString(text),
  decrypt: (data) => safeStorage.decryptString(data),
};

export function modelHandlers(
  models: Models,
  setUp: WriterSetUp,
): Pick<Handlers<unknown>, Extract<RequestName, `models:${string}`>> {
  return {
    'models:status': async () => ({
      providers: {
        systemone: await models.status('systemone'),
        writer: await models.status('writer'),
        vision: await models.status('vision'),
      },
      today: await models.ledger.day(Date.now()),
      icons: (await models.icons.load({ afresh: true })).size,
    }),
    'models:key': ({ rung, key }) => models.setKey(rung, key).then(() => setUp.forgetOutcome()),
    'models:test': ({ rung }) => models.test(rung),
    'models:forget-icons': () => models.icons.forget(),
    'models:use-key': ({ provider, key }) => setUp.useKey(provider, key),
    'models:find-ollama': () => setUp.findOllama(),
    'models:pull': () => setUp.pullIntoOllama(),
    'models:test-writer': () => setUp.test(),
    'models:cancel': () => setUp.cancel(),
    'models:turn-off': () => setUp.turnOff(),
  };
}
