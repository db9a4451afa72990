import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

const TCP_LISTEN = '0A';

/** What `read` gives, or `gone` if the process has ended meanwhile. */
function ofLive<T>(read: () => T, gone: T): T {
  try {
    return read();
  } catch {
    return gone;
  }
}

/** One that has ended and waits to be collected has no command line. */
export const isRunning = (pid: number) => ofLive(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8'), '') !== '';

/** A process and all that it started. */
export function familyOf(pid: number): number[] {
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      const fields = ofLive(() => readFileSync(`/proc/${name}/stat`, 'utf8'), '').replace(/.*\) /s, '');
      return { child: Number(name), parent: Number(fields.split(' ')[1]) };
    });
  const family = [pid];
  for (const member of family)
    family.push(...parents.filter(({ parent }) => parent === member).map(({ child }) => child));
  return family;
}

/** The TCP ports that these processes listen on, by the kernel's own tables. */
export function listeningPorts(pids: number[]): number[] {
  const held = pids.flatMap((pid) =>
    ofLive(() => readdirSync(`/proc/${pid}/fd`), []).map((fd) =>
      ofLive(() => readlinkSync(`/proc/${pid}/fd/${fd}`), ''),
    ),
  );
  return ['tcp', 'tcp6']
    .flatMap((table) => ofLive(() => readFileSync(`/proc/net/${table}`, 'utf8'), '').split('\n'))
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => row[3] === TCP_LISTEN && held.includes(`socket:[${row[9]}]`))
    .map((row) => Number.parseInt(row[1].split(':')[1], 16));
}
