import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

function parentOf(pid: number): number {
  try {
    if (process.platform !== 'linux') return Number(execFileSync('ps', ['-o', 'ppid=', '-p', String(pid)]));
    return Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/^PPid:\s*(\d+)/m)?.[1]);
  } catch {
    return 0;
  }
}

/** This process and those above it, one of which is the calling terminal or editor. */
export function ancestorPids(): number[] {
  const pids: number[] = [];
  for (let pid = process.pid; pid > 1; pid = parentOf(pid)) pids.push(pid);
  return pids;
}
