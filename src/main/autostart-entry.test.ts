import { expect, test } from 'vitest';
import { autostartEntry } from './autostart-entry.ts';

test('a path with spaces, signs or a line break stays one argument of one line', () => {
  const lines = autostartEntry(['/opt/my "apps"/100%/$x\nHidden=true', '--at-login']).trimEnd().split('\n');
  expect(lines.at(-1)).toBe(String.raw`Exec="/opt/my \\"apps\\"/100%%/\\$x\nHidden=true" "--at-login"`);
});
