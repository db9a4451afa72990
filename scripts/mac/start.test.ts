import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { builderOptions, bundlePath, fingerprint, runningFrom } from './bundle.mjs';
import { INSTALL_RUST, lacks } from './requirements.mjs';
import { doWithout } from './rust.mjs';

const ready = {
  macos: '14.0\n',
  node: '20.19.0',
  developerFolder: '/Library/Developer/CommandLineTools\n',
  rust: 'rustc 1.100.0 (0000000 2026-11-12)\n',
  rustup: false,
};

describe('checking a Mac', () => {
  it('finds nothing lacking at the oldest supported versions, and compares numbers as numbers', () => {
    expect(lacks(ready)).toEqual([]);
    expect(lacks({ ...ready, macos: '26.1', node: '22.3.0' })).toEqual([]);
  });

  it('names every lack at once, each with its remedy', () => {
    const found = lacks({ macos: '13.6.7', node: '20.9.0', developerFolder: null, rust: null, rustup: false });
    expect(found.map(({ message }) => message)).toEqual([
      expect.stringContaining('Software Update'),
      expect.stringContaining('nodejs.org'),
      expect.stringContaining('xcode-select --install'),
      expect.stringContaining('sh.rustup.rs'),
    ]);
  });

  it("offers to install or update Rust, and leaves another installer's Rust alone", () => {
    const offered = (machine) => lacks({ ...ready, ...machine }).map(({ offer }) => offer?.command);
    expect(offered({ rust: null })).toEqual([INSTALL_RUST]);
    expect(offered({ rust: 'rustc 1.70.0', rustup: true })).toEqual([expect.stringContaining('rustup update')]);
    expect(offered({ rust: 'rustc 1.70.0' })).toEqual([undefined]);
  });

  it('fails in CI for want of a tool, and only there', () => {
    expect(() => doWithout('No Rust', 'it is skipped', { CI: 'true' })).toThrow('No Rust, and CI needs it.');
    expect(() => doWithout('No Rust', 'it is skipped', {})).not.toThrow();
  });
});

describe('building Farthing.app', () => {
  it('rebuilds when contents or options change, and not for a file that was only written again', () => {
    const root = mkdtempSync(join(tmpdir(), 'farthing-bundle-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const write = (file: string, text: string) => {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    };
    write('out/main/index.js', 'one');
    const first = fingerprint(root, []);
    utimesSync(join(root, 'out/main/index.js'), 0, 0);
    write('out/node/.built', 'a stamp');
    write('out/native/arm64/farthing-helper', 'made by packaging');
    expect(fingerprint(root, [])).toBe(first);
    expect(fingerprint(root, ['another certificate'])).not.toBe(first);
    write('out/native/farthing-helper', 'a new helper');
    expect(fingerprint(root, [])).not.toBe(first);
  });

  it('signs ad hoc without the hardened runtime, unless a certificate is named', () => {
    const adHoc = ['-c.mac.identity=-', '-c.mac.hardenedRuntime=false'];
    expect(builderOptions('arm64', {})).toEqual(expect.arrayContaining(['--arm64', ...adHoc]));
    expect(builderOptions('x64', { CSC_NAME: 'A Team' }).filter((option) => adHoc.includes(option))).toEqual([]);
  });

  it('builds where it will look, in the Library, which iCloud does not sync', () => {
    const output = dirname(dirname(bundlePath('arm64')));
    expect(builderOptions('arm64', {})).toContain(`-c.directories.output=${output}`);
    expect(output.startsWith(join(homedir(), 'Library'))).toBe(true);
  });

  it('ends only the app that it built, never an installed Farthing', () => {
    const bundle = bundlePath('arm64');
    const listing = [
      '  501 /Applications/Farthing.app/Contents/MacOS/Farthing',
      `  502 ${bundle}/Contents/MacOS/Farthing`,
      `  503 ${bundle}/Contents/Resources/farthing-helper`,
    ];
    expect(runningFrom(listing.join('\n'), bundle)).toEqual([502]);
  });
});
