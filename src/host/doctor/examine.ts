import { access, constants } from 'node:fs/promises';
import { arch, release, type } from 'node:os';
import { PROTOCOL_VERSION } from '../../../native/protocol.ts';
import { messageOf } from '../../core/errors.ts';
import type { Host } from '../host.ts';
import { packageVersion } from '../paths.ts';
import { makePrivateFolder, writeFault } from '../storage/private-files.ts';
import { type Finding, Findings } from './finding.ts';
import { tryInput } from './input.ts';
import { tryDesktop, tryWindow } from './reading.ts';

export interface Report {
  ok: boolean;
  version: string;
  system: string;
  home: string;
  checks: Finding[];
}

async function tryPrimitives(host: Host, findings: Findings, input: boolean): Promise<void> {
  await tryDesktop(host.desktop, findings);
  const target = (await host.targets().catch(() => [])).find((window) => !window.minimized);
  if (target) await tryWindow(host.desktop, target, findings);
  else findings.note('tree, events, capture and OCR', 'skipped', 'no window is open to try them on');
  if (!input) return findings.note('input', 'skipped', 'left out as asked');
  await tryInput(host.desktop, host.env, findings).catch((error) =>
    findings.note('input', 'warning', messageOf(error)),
  );
}

/** Tries what Farthing needs on this machine, for a report fit for a bug. `input` takes the keyboard for a moment. */
export async function examine(host: Host, { input }: { input: boolean }): Promise<Report> {
  const findings = new Findings();
  await findings.attempt('helper', async () => {
    const { protocol } = await host.desktop.call('hello', {});
    if (protocol !== PROTOCOL_VERSION) throw new Error('The helper is from another version: run `npm run setup`.');
    return `protocol ${protocol}`;
  });
  for (const { id, ok, required, text } of await host.checks()) {
    if (id !== 'helper') findings.note(id, ok ? 'ok' : required ? 'failed' : 'warning', text);
  }
  const ready = findings.ok;
  await findings.attempt('storage', async () => {
    makePrivateFolder(host.home);
    await access(host.home, constants.W_OK).catch((error) => {
      throw writeFault(error, host.home);
    });
    return 'writable';
  });
  await host.settings.load();
  const { problem } = host.settings;
  findings.note('settings', problem ? (problem.blocks ? 'failed' : 'warning') : 'ok', problem?.fault.message ?? 'read');
  const model = async () => {
    if ((await host.encoder.state()).state === 'ready' && (await host.encoder.embed(['save']))) return 'loads';
    throw new Error('It is missing, so goals are matched by their words alone: run `farthing download`.');
  };
  await findings.attempt('sentence model', model, 'warning');
  if (ready && !problem?.blocks) await tryPrimitives(host, findings, input);

  return {
    ok: findings.ok,
    version: packageVersion(),
    system: `${type()} ${release()} ${arch()}, Node ${process.versions.node}`,
    home: host.home,
    checks: findings.all,
  };
}
