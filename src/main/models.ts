import { safeStorage } from 'electron';
import type { Models } from '../host/models/models.ts';
import type { WriterSetUp } from '../host/models/writer-set-up.ts';
import type { RequestName } from '../preload/channels.ts';
import type { Handlers } from './ipc.ts';
import { keyringOf } from './keyring.ts';

export const systemKeyring = keyringOf(safeStorage, process.platform);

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
