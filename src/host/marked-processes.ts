import { readdirSync, readFileSync } from 'node:fs';

/** A killed process lingers only while it is stuck in the kernel, and then waiting longer does not help. */
const GONE_WITHIN_MS = 5000;

/** Kills the process if it was started with this entry in its environment, and says whether it was. */
function killIfMarked(pid: number, mark: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0').includes(mark) && process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended, or it is another user's.
    return false;
  }
}

/**
 * Ends every process that inherited `mark` (`NAME=value`), which finds a daemon that has left its parent and its process
 * group. It blocks until they are gone, so that it also serves while this process exits.
 */
export function endMarkedProcesses(mark: string, spared?: number): void {
  const deadline = Date.now() + GONE_WITHIN_MS;
  while (Date.now() < deadline) {
    const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
    const killed = pids.filter((pid) => pid !== spared && killIfMarked(pid, mark));
    if (killed.length === 0) return;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  }
}
