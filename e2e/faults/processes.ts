import { readdirSync, readFileSync } from 'node:fs';

function read(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The running helpers of the Farthing whose home this is. */
export function helpersOf(home: string): number[] {
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid) && read(pid, 'cmdline').includes('helper-linux'))
    .filter((pid) => read(pid, 'environ').split('\0').includes(`FARTHING_HOME=${home}`))
    .map(Number);
}

export function residentMegabytes(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(read(String(pid), 'status'))?.[1]) / 1024;
}

/** What it shares with others counts in part. */
export function proportionalMegabytes(pid: number): number {
  return Number(/^Pss:\s+(\d+)/m.exec(read(String(pid), 'smaps_rollup'))?.[1] ?? 0) / 1024;
}
