import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../src/host/paths.ts';

test('with no display, the demonstration meets its goal by the tree and OCR, and its last command works', async () => {
  const home = mkdtempSync(join(tmpdir(), 'farthing demo-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const options = { cwd: packageRoot, env: { ...process.env, DISPLAY: undefined, FARTHING_HOME: home } };
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', 'scripts/demo/main.ts'], options);

  expect(stdout).toContain('{"recipient":"Grandma","glossy":true,"picture":"Mountains"}');
  expect(stdout).toMatch(/'Glossy finish'.*\bax\b.*'Mountains'.*\bocr\b/s);
  const pictures = join(packageRoot, stdout.match(/^Screenshots are in (.+)$/m)[1]);
  expect(readdirSync(pictures)).toEqual(['end.png', 'step-1.png', 'step-2.png', 'step-3.png']);
  expect(readFileSync(join(pictures, 'end.png')).toString('latin1', 1, 4)).toBe('PNG');

  const next = await promisify(execFile)('sh', ['-c', stdout.trim().split('\n').at(-1)], options);
  expect(next.stdout).toContain("'Mountains'");
}, 240_000);
