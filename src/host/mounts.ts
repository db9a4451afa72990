import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** Outermost first, and once for each mount of a stack. The kernel's table is read because a mount may not answer. */
function mountsUnder(folder: string): string[] {
  return readFileSync('/proc/self/mountinfo', 'utf8')
    .split('\n')
    .map((row) => row.split(' ')[4] ?? '')
    .map((point) => point.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8))))
    .filter((point) => `${point}/`.startsWith(`${folder}/`))
    .sort();
}

function succeeds(program: string, ...args: string[]): boolean {
  return spawnSync(program, args, { stdio: 'ignore', timeout: 10_000 }).status === 0;
}

/** Lazily, so that it works on a mount that is in use or whose server has gone. */
function unmount(point: string): boolean {
  if (process.getuid?.() !== 0) return ['fusermount3', 'fusermount'].some((name) => succeeds(name, '-u', '-z', point));
  // Unmounting a recursive bind that is still shared would also unmount the originals of the mounts inside it.
  return (
    succeeds('mount', '--no-canonicalize', '--make-rprivate', point) &&
    succeeds('umount', '--no-canonicalize', '--lazy', point)
  );
}

/** Unmounts all that is mounted at or under a folder, given by its real path, and gives the mounts that are left. */
export function unmountUnder(folder: string): string[] {
  for (const point of mountsUnder(folder)) if (mountsUnder(folder).includes(point)) unmount(point);
  return mountsUnder(folder);
}
