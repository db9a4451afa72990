import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe } from 'vitest';
import { defaultHelper } from '../../src/host/helper/default-helper.ts';
import { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { PAGE } from './page.ts';
import { conformance, stopProcess } from './suite.ts';

/** It takes over the keyboard and the pointer, so it runs only where someone has asked for that. */
const invited = process.platform === 'darwin' && process.env.FARTHING_DRIVE_THIS_MAC === '1';

describe.runIf(invited)('the macOS helper, on Calculator, TextEdit and Safari', () => {
  conformance(
    async () => {
      const folder = mkdtempSync(join(tmpdir(), 'farthing-conformance-'));
      const file = join(folder, 'conformance.txt');
      // With no byte order mark, TextEdit may take an empty file for Mac Roman and refuse to save Japanese in it.
      writeFileSync(file, '\ufeff');
      const letter = join(folder, 'aligned.rtf');
      writeFileSync(letter, '{\\rtf1\\ansi\\pard\\qc Middle\\par\\pard\\qr Edge\\par}');
      const helper = new HelperDesktop(defaultHelper(process.env), 'darwin');
      await helper.call('launch', { app: 'Calculator' });
      execFileSync('/usr/bin/open', ['-a', 'TextEdit', file]);
      return {
        helper,
        calculator: /Calculator/,
        editor: /conformance/,
        saved: () => readFileSync(file, 'utf8').replace(/^\ufeff/, ''),
        freeze: stopProcess,
        async showAligned() {
          execFileSync('/usr/bin/open', ['-a', 'TextEdit', letter]);
          return /aligned/;
        },
        async showPage() {
          const page = join(folder, 'page.html');
          writeFileSync(page, PAGE);
          execFileSync('/usr/bin/open', ['-a', 'Safari', page]);
        },
        close: () => helper.close().finally(() => rmSync(folder, { recursive: true, force: true })),
      };
    },
    // None of them shows a password field, or a toolkit's table.
    { dialogs: false },
  );
});
