/** What the two threads ask of each other. */
import type { Method, Params, Rect, WindowInfo } from '../../../native/protocol.ts';
import type { PixelReader, ReadRequest } from '../../core/perceive/pixels/pixel-reader.ts';
import { type Desktop, progressOf } from '../../core/ports.ts';

export function desktopService(desktop: Desktop) {
  return {
    call: (signal: AbortSignal, method: Method, params: Params<Method>, timeoutMs: number | undefined) =>
      desktop.call(method, params, { signal, timeoutMs }),
  };
}

export function readerService(reader: PixelReader) {
  return {
    refresh: (signal: AbortSignal, window: WindowInfo, damage: Rect[] | null) =>
      reader.refresh(window, damage, progressOf(signal)),
    read: (signal: AbortSignal, request: ReadRequest) => reader.read(request, progressOf(signal)),
    stillThere: (signal: AbortSignal, window: WindowInfo, bounds: Rect) =>
      reader.stillThere(window, bounds, progressOf(signal)),
    picture: (_: AbortSignal, within: Rect | undefined) => reader.picture(within),
    forget: (_: AbortSignal) => reader.forget(),
  };
}

export type DesktopService = ReturnType<typeof desktopService>;
export type ReaderService = ReturnType<typeof readerService>;
