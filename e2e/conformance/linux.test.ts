import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { connectHelper, openBrowser, openProgram, PrivateDesktop } from '../harness/desktop.ts';
import { PAGE, PAGE_TITLE } from './page.ts';
import { conformance, PASSWORD, stopProcess } from './suite.ts';

describe.runIf(process.platform === 'linux')('the Linux helper, on galculator and mousepad', () => {
  conformance(async () => {
    const desktop = await PrivateDesktop.start();
    const file = join(desktop.home, 'conformance.txt');
    writeFileSync(file, '');
    const [calculator, editor] = [/galculator/, /conformance\.txt/];
    await Promise.all([
      openProgram(desktop, ['galculator'], calculator),
      openProgram(desktop, ['mousepad', file], editor),
    ]);
    const helper = connectHelper(desktop);
    return {
      helper,
      calculator,
      editor,
      saved: () => readFileSync(file, 'utf8'),
      freeze: stopProcess,
      async showLogin() {
        desktop.launch('zenity', ['--entry', '--hide-text', `--entry-text=${PASSWORD}`, '--title=Sign in']);
        return /Sign in/;
      },
      async showTable() {
        const columns = ['--column=A', '--column=B', '--column=C'];
        desktop.launch('zenity', ['--list', '--title=Prices', '--height=300', ...columns, ...'abcde', 'Cost']);
        return /Prices/;
      },
      showPage() {
        const page = join(desktop.home, 'page.html');
        writeFileSync(page, PAGE);
        return openBrowser(desktop, `file://${page}`, PAGE_TITLE);
      },
      close: () => helper.close().finally(() => desktop.stop()),
    };
  });
});
