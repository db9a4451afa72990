import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { connectHelper, openBrowser, openProgram, PrivateDesktop } from '../harness/desktop.ts';
import { PAGE, PAGE_TITLE } from './page.ts';
import { conformance, PASSWORD, stopProcess } from './suite.ts';

const ALIGNED = `
import gi
gi.require_version('Gtk', '3.0')
from gi.repository import Gtk
view = Gtk.TextView()
text = view.get_buffer()
for words, side in [('Middle\\n', Gtk.Justification.CENTER), ('Edge', Gtk.Justification.RIGHT)]:
    text.insert_with_tags(text.get_end_iter(), words, text.create_tag(justification=side))
Gtk.Window(title='Aligned', child=view).show_all()
Gtk.main()`;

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
      async showList(rows) {
        desktop.launch('zenity', ['--list', `--title=${rows.length} loaves`, '--height=300', '--column=Kind', ...rows]);
        return new RegExp(`^${rows.length} loaves`);
      },
      async showAligned() {
        desktop.launch('/usr/bin/python3', ['-c', ALIGNED]);
        return /Aligned/;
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
