import type { Method, Params, Result } from '../../../native/protocol.ts';
import { WindowReader } from '../../core/perceive/pixels/window-reader.ts';
import type { CallOptions } from '../../core/ports.ts';
import { serveThread } from '../threads/thread.ts';
import { type DesktopService, readerService } from './services.ts';

function call<M extends Method>(method: M, params: Params<M>, options: CallOptions = {}): Promise<Result<M>> {
  return link.call('call', options.signal, method, params, options.timeoutMs) as Promise<Result<M>>;
}

const link = serveThread<DesktopService>(readerService(new WindowReader({ call }, performance)));
