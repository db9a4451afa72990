import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { Fault } from '../../core/errors.ts';
import { examine, type Report } from '../../host/doctor/examine.ts';
import type { Finding } from '../../host/doctor/finding.ts';
import { LocalEncoder } from '../../host/encoder.ts';
import { causeOf, FILE_MODE } from '../../host/storage/private-files.ts';
import { jsonOption } from '../options.ts';
import { EXIT, print, printJson, tell } from '../output.ts';
import { usingHost } from '../using.ts';

const REPORT_FILE = 'farthing-report.json';

function show(report: Report & { jobs?: Finding[] }, json?: boolean): number {
  const { checks, jobs = [] } = report;
  if (json) printJson(report);
  else {
    print(`Farthing ${report.version} on ${report.system}\nData in ${report.home}`);
    for (const findings of [checks, jobs].filter(({ length }) => length > 0)) {
      const width = Math.max(...findings.map(({ name }) => name.length));
      print('');
      for (const { name, status, detail, ms } of findings) {
        print(`${status.padEnd(8)} ${name.padEnd(width)}  ${detail}${ms > 0 ? ` (${ms} ms)` : ''}`);
      }
    }
  }
  const failed = checks.find(({ status }) => status === 'failed');
  if (failed) tell(failed.detail);
  return failed ? EXIT['not-ready'] : report.ok ? EXIT.ok : EXIT.refused;
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('try what Farthing needs on this machine, and print a report')
    .option('--no-input', 'do not open a dialog to try the keyboard and the pointer on')
    .option('--jobs [file]', `on a Mac, also do real jobs in Apple's apps, and write a masked report (${REPORT_FILE})`)
    .addOption(jsonOption())
    .action(({ json, input, jobs }: { json?: boolean; input: boolean; jobs?: string | true }) =>
      usingHost(async (host, { signal, notice }) => {
        if (jobs === undefined) return show(await examine(host, { input }), json);
        const { examineWithJobs } = await import('../../host/doctor/jobs/report.ts');
        const report = await examineWithJobs(host, { input, signal, notice });
        const code = show(report, json);
        const file = jobs === true ? REPORT_FILE : jobs;
        await writeFile(file, `${JSON.stringify(report, null, 2)}\n`, { mode: FILE_MODE }).catch((error) => {
          throw new Fault('usage', `The report could not be written to ${file}: ${causeOf(error)}.`);
        });
        tell(`The report is in ${file}. Look it over, and attach it to your bug.`);
        return code;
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
