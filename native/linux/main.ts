/** The Linux helper. It speaks frames on its standard streams, or plain objects as an Electron utility process. */
import { encodeFrame, FrameDecoder } from '../frames.ts';
import type { Reply } from '../protocol.ts';
import { createHelper } from './helper.ts';
import { Server } from './server.ts';
import { within } from './waiting.ts';

interface ParentPort {
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
  postMessage(message: unknown): void;
}

/** The host kills a helper that takes two seconds to end. */
const CLEAN_UP_MS = 1500;

const { parentPort } = process as unknown as { parentPort?: ParentPort };

function send(reply: Reply): void {
  if (parentPort) parentPort.postMessage(reply);
  else for (const chunk of encodeFrame(reply)) process.stdout.write(chunk);
}

const helper = createHelper(send);
const server = new Server(helper.handlers, send);
let ending = false;

async function end(status: number, cause?: unknown): Promise<void> {
  if (ending) return;
  ending = true;
  if (cause) console.error(cause);
  server.cancelAll();
  await within(CLEAN_UP_MS, helper.close()).catch(console.error);
  process.exit(status);
}

for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => end(0));
process.on('uncaughtException', (error) => end(1, error));

if (parentPort) {
  parentPort.on('message', ({ data }) => ending || server.receive(data));
} else {
  const decoder = new FrameDecoder();
  process.stdin.on('data', (chunk: Buffer) => {
    if (!ending) for (const message of decoder.push(chunk)) server.receive(message);
  });
  process.stdin.on('close', () => end(0));
  process.stdin.on('end', () => end(0));
  process.stdout.on('error', () => end(0));
}
