import { once } from 'node:events';
import { createConnection } from 'node:net';
import type { MessageBus } from '@homebridge/dbus-native';
import type { DbusCall } from '../../core/script/recipe.ts';
import { ScriptFailure } from './failure.ts';

const NOBODY_THERE = /ServiceUnknown|NameHasNoOwner|not provided by any|does not exist|no such name/i;

function socketOf(env: NodeJS.ProcessEnv): string {
  const [, kind, name] = /unix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(env.DBUS_SESSION_BUS_ADDRESS ?? '') ?? [];
  if (name) return `${kind === 'abstract' ? '\0' : ''}${decodeURIComponent(name)}`;
  if (env.XDG_RUNTIME_DIR) return `${env.XDG_RUNTIME_DIR}/bus`;
  throw new ScriptFailure('absent', 'There is no session bus');
}

/** The library gives a variant as its signature's tree and a list of one value. */
function plain(value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  const isVariant = value.length === 2 && typeof value[0]?.[0]?.type === 'string' && Array.isArray(value[1]);
  return isVariant ? plain(value[1][0]) : value.map(plain);
}

/** One call on a connection of its own, so that nothing outlives it. Arguments travel typed, never as text to parse. */
export async function callBus(call: DbusCall, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<unknown> {
  // Its published types leave out the session bus.
  const library = (await import('@homebridge/dbus-native')) as unknown as {
    default: { createClient(options: object): MessageBus };
  };
  const stream = createConnection(socketOf(env));
  const dot = call.method.lastIndexOf('.');
  const message = {
    destination: call.service,
    path: call.path,
    interface: call.method.slice(0, dot),
    member: call.method.slice(dot + 1),
    ...(call.signature && { signature: call.signature, body: call.args }),
  };
  let stop = () => {};
  try {
    await once(stream, 'connect', { signal }).catch(() => {
      signal.throwIfAborted();
      throw new ScriptFailure('absent', 'The session bus does not answer');
    });
    return await new Promise((resolve, reject) => {
      stop = () => reject(signal.reason);
      signal.addEventListener('abort', stop);
      const lost = () => reject(new ScriptFailure('failed', 'The connection to the session bus was lost'));
      const bus = library.default.createClient({ stream, authMethods: ['EXTERNAL'] });
      bus.connection.on('error', lost).on('end', lost);
      // Arguments that do not fit the signature throw here, once there is a connection to write them to.
      bus.connection.once('connect', () =>
        queueMicrotask(() => {
          try {
            bus.invoke(message, (error, value) => {
              if (!error) return resolve(plain(value));
              const text = String(error.message || error.name);
              reject(new ScriptFailure(NOBODY_THERE.test(`${error.name} ${text}`) ? 'absent' : 'failed', text));
            });
          } catch {
            reject(new ScriptFailure('failed', `The arguments of ${call.method} do not fit its signature`));
          }
        }),
      );
    });
  } finally {
    signal.removeEventListener('abort', stop);
    stream.destroy();
  }
}
