import type { Command } from 'commander';
import { examine } from '../../host/doctor/examine.ts';
import { LocalEncoder } from '../../host/encoder.ts';
import { jsonOption } from '../options.ts';
import { EXIT, print, printJson, tell } from '../output.ts';
import { usingHost } from '../using.ts';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('try what Farthing needs on this machine, and print a report')
    .option('--no-input', 'do not open a dialog to try the keyboard and the pointer on')
    .addOption(jsonOption())
    .action(({ json, input }: { json?: boolean; input: boolean }) =>
      usingHost(async (host) => {
        const report = await examine(host, { input });
        if (json) printJson(report);
        else {
          print(`Farthing ${report.version} on ${report.system}\nData in ${report.home}\n`);
          const width = Math.max(...report.checks.map(({ name }) => name.length));
          for (const { name, status, detail, ms } of report.checks) {
            print(`${status.padEnd(8)} ${name.padEnd(width)}  ${detail}${ms > 0 ? ` (${ms} ms)` : ''}`);
          }
        }
        const failed = report.checks.find(({ status }) => status === 'failed');
        if (failed) tell(failed.detail);
        return failed ? EXIT['not-ready'] : EXIT.ok;
      }),
    );

  program
    .command('download')
    .description('fetch the sentence model now rather than on first use')
    .option('--quiet', 'say nothing if it is already there')
    .action(async ({ quiet }: { quiet?: boolean }) => {
      const encoder = new LocalEncoder();
      const stop = encoder.report((text) => text.startsWith('Downloading') && tell(text));
      await encoder.download().finally(stop);
      if (!quiet) print('The sentence model is in place.');
    });
}
