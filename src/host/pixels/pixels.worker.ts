import { parentPort } from 'node:worker_threads';
import type { Method, Params, Result } from '../../../native/protocol.ts';
import { WindowReader } from '../../core/perceive/pixels/window-reader.ts';
import type { CallOptions } from '../../core/ports.ts';
import { Link } from './link.ts';
import { type DesktopService, readerService } from './services.ts';

if (!parentPort) throw new Error('The pixel reader has to be started as a worker.');

function call<M extends Method>(method: M, params: Params<M>, options: CallOptions = {}): Promise<Result<M>> {
  return link.call('call', options.signal, method, params, options.timeoutMs) as Promise<Result<M>>;
}

const link: Link<DesktopService> = new Link(parentPort, readerService(new WindowReader({ call }, performance)));
