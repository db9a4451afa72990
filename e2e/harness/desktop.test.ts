import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, expect, onTestFinished, type TestContext, test, vi } from 'vitest';
import { PrivateDesktop, until } from './desktop.ts';

type Place = Pick<PrivateDesktop, 'folder' | 'home' | 'env'>;

const outside = mkdtempSync(join(tmpdir(), 'farthing-mounted-'));
const documents = join(outside, 'documents');
const letter = join(documents, 'letter.txt');
mkdirSync(documents);
writeFileSync(letter, 'Dear Ada');

afterAll(() => rmSync(outside, { recursive: true }));

const mounts = () => readFileSync('/proc/self/mountinfo', 'utf8');

async function start(): Promise<PrivateDesktop> {
  const desktop = await PrivateDesktop.start({ accessibility: false });
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return desktop.stop();
  });
  return desktop;
}

function running(pid: number): boolean {
  return /^State:\s+[^Z\s]/m.test(spawnSync('cat', [`/proc/${pid}/status`], { encoding: 'utf8' }).stdout);
}

function mount(point: string, program: string, ...args: string[]): string {
  mkdirSync(point, { recursive: true });
  execFileSync(program, [...args, point], { stdio: 'pipe' });
  return point;
}
const mountDocuments = (point: string) => mount(point, 'bindfs', '--no-allow-other', documents);

/**
 * Skips the test where the system refuses this mount. A missing program still fails it. Other desktops look into each
 * new mount, which keeps it busy, so it is undone lazily.
 */
function needs({ skip }: TestContext, mountAt: (point: string) => string, ...unmount: string[]): void {
  const point = join(outside, 'trial');
  try {
    mountAt(point);
  } catch (error) {
    if (error.code === 'ENOENT') throw error;
    skip(`Mounting is not permitted here: ${String(error.stderr).trim()}`);
  }
  execFileSync(unmount[0], [...unmount.slice(1), point]);
}
const needsFuse = (context: TestContext) => needs(context, mountDocuments, 'fusermount3', '-uz');

/** Has the session bus start a service that leaves its process group, as daemons do, and gives its pid. */
async function activate({ folder, home, env }: Place, command: string): Promise<number> {
  const services = join(folder, 'run/dbus-1/services');
  mkdirSync(services, { recursive: true });
  writeFileSync(join(home, 'service'), `echo $$ > "$HOME/pid.new"; mv "$HOME/pid.new" "$HOME/pid"; exec ${command}`);
  writeFileSync(
    join(services, 'test.Daemon.service'),
    `[D-BUS Service]\nName=test.Daemon\nExec=/usr/bin/setsid --fork /bin/sh ${home}/service\n`,
  );
  const send = (...args: string[]) => execFileSync('dbus-send', args, { env });
  send('--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.ReloadConfig');
  send('--type=method_call', '--dest=test.Daemon', '/', 'org.freedesktop.DBus.Peer.Ping');
  await until('the service to start', () => existsSync(join(home, 'pid')));
  return Number(readFileSync(join(home, 'pid'), 'utf8'));
}

/** The two ways for a desktop to end. Each gives the desktop, and what ends it. */
const ENDS: Record<string, () => Promise<[Place, () => Promise<unknown>]>> = {
  async 'is stopped'() {
    const desktop = await start();
    return [desktop, () => desktop.stop()];
  },
  async 'ends with its process'() {
    const script = `
      const { PrivateDesktop } = await import(process.argv[1]);
      const { folder, home, env } = await PrivateDesktop.start({ accessibility: false });
      console.log(JSON.stringify({ folder, home, env }));
      process.stdin.on('end', () => process.exit()).resume();`;
    const source = new URL('../../src/host/private-desktop.ts', import.meta.url).href;
    const owner = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, source], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    onTestFinished(() => void owner.stdin.end());
    const [line] = await once(createInterface({ input: owner.stdout }), 'line');
    return [JSON.parse(line), () => Promise.all([once(owner, 'exit'), owner.stdin.end()])];
  },
};

test.for(Object.keys(ENDS))(
  'a desktop that %s leaves no mount, and deletes nothing behind one',
  async (end, context) => {
    needsFuse(context);
    const [desktop, finish] = await ENDS[end]();
    // As gvfs does: its server ends with the desktop, and the mount then answers nothing.
    const served = join(desktop.folder, 'run', 'gvfs');
    mkdirSync(served);
    await activate(desktop, `bindfs -f --no-allow-other ${documents} ${served}`);
    await until('the service to mount', () => existsSync(join(served, 'letter.txt')));
    // Mounted from outside, so these stay live: one hidden under another, which is in use.
    mount(join(desktop.home, 'my files'), 'bindfs', '--no-allow-other', mkdtempSync(join(outside, 'empty-')));
    const open = openSync(join(mountDocuments(join(desktop.home, 'my files')), 'letter.txt'), 'r');

    await finish().finally(() => closeSync(open));

    expect(readFileSync(letter, 'utf8')).toBe('Dear Ada');
    expect(mounts()).not.toContain(desktop.folder);
    expect(existsSync(desktop.folder)).toBe(false);
  },
);

test("a service of the bus ends with the desktop, and a program that was only pointed at it doesn't", async () => {
  const desktop = await start();
  const service = await activate(desktop, 'sleep 600');
  const pointed = spawn('sleep', ['600'], { env: desktop.env });
  expect(running(service)).toBe(true);
  await desktop.stop();
  const survived = running(pointed.pid);
  pointed.kill();
  expect(survived).toBe(true);
  await until('the service to end', () => !running(service));
});

test('a mount that cannot be undone is named, and nothing is deleted through it', async (context) => {
  needsFuse(context);
  const desktop = await start();
  const point = mountDocuments(join(desktop.home, 'Documents'));
  vi.stubEnv('PATH', outside);
  await expect(desktop.stop()).rejects.toThrow(`${point} could not be unmounted`);
  expect(readFileSync(join(point, 'letter.txt'), 'utf8')).toBe('Dear Ada');
});

test('a bind mount goes, and the folder that it showed keeps its files and its own mounts', async (context) => {
  const mountDisk = (point: string) => mount(point, 'mount', '--make-shared', '-t', 'tmpfs', 'none');
  needs(context, mountDisk, 'umount', '--lazy');
  const disk = mountDisk(join(outside, 'disk'));
  onTestFinished(() => void execFileSync('umount', ['--recursive', '--lazy', disk]));
  const kept = join(mountDisk(join(disk, 'inner')), 'kept.txt');
  writeFileSync(kept, 'kept');
  const desktop = await start();
  mount(join(desktop.home, 'disk'), 'mount', '--rbind', disk);
  await desktop.stop();
  expect(readFileSync(kept, 'utf8')).toBe('kept');
  expect(existsSync(desktop.folder)).toBe(false);
});
