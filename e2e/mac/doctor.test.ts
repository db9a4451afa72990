/** `farthing doctor --jobs` on the simulated Mac, whose apps here work on the doctor's real files and pages. */
import { existsSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { APPS, JOBS, type Job } from '../../src/host/doctor/jobs/list.ts';
import { examineWithJobs } from '../../src/host/doctor/jobs/report.ts';
import type { Host } from '../../src/host/host.ts';
import { calculatorWith, FinderOn, textEditOn } from './apps/opened.ts';
import { SafariOn } from './apps/served-page.ts';
import { calculator } from './apps/small-apps.ts';
import { TextEdit } from './apps/text-edit.ts';
import { onSimulatedMac } from './simulator/host.ts';
import { noFixtureHelper, type SimulatedMac } from './simulator/mac.ts';

const USERS_TAB = "Ottoline's biopsy, 555 0142";
const jobs = (...starts: string[]) => starts.map((start) => JOBS.find(({ goal }) => goal.startsWith(start)));

async function examineOn(host: Host, mac: SimulatedMac, list: Job[], { saves = true } = {}) {
  const [safari, places] = [new SafariOn(USERS_TAB), [] as string[]];
  safari.loaded = () => mac.launch(safari).render();
  const open = async (appId: string, place: string) => {
    places.push(place);
    if (appId === APPS.Safari) return safari.visit(place);
    if (appId === APPS.Calculator) return mac.launch(calculatorWith('77'));
    return mac.launch(appId === APPS.Finder ? new FinderOn(place) : textEditOn(place, { saves }));
  };
  const { startHelper } = mac;
  const report = await examineWithJobs(host, {
    input: false,
    signal: new AbortController().signal,
    open,
    list,
    startHelper,
  });
  return { report, safari, places };
}

describe.skipIf(noFixtureHelper).concurrent("the doctor's jobs (simulated Mac)", () => {
  it.each(Object.keys(APPS))("does those of %s, and leaves nothing behind and the user's own as it was", (app) => {
    const [users, list] = [new TextEdit('The cat is mine.'), JOBS.filter((job) => job.app === app)];
    return onSimulatedMac(users, async (host, mac) => {
      const { report, safari, places } = await examineOn(host, mac, list);
      const told = JSON.stringify(report.jobs, null, 1);
      expect(
        report.jobs.map(({ status, met }) => [status, met]),
        told,
      ).toEqual(list.map(({ check }) => ['ok', check && true]));
      expect([report.ok, told.includes('••••')]).toEqual([true, false]);
      expect(report.checks).toContainEqual(expect.objectContaining({ name: 'recording', status: 'ok' }));
      const left = (await host.targets()).map(({ title }) => title);
      expect(left).toEqual(app === 'Safari' ? [USERS_TAB, 'Untitled'] : ['Untitled']);
      expect([users.text, users.saved, safari.tabs]).toEqual(['The cat is mine.', {}, [USERS_TAB]]);
      expect([places.filter((place) => place && existsSync(dirname(place))), readdirSync(host.home)]).toEqual([[], []]);
    });
  });

  it('fails a job that the run calls done and the file does not show', () =>
    onSimulatedMac(new TextEdit(), async (host, mac) => {
      const { report } = await examineOn(host, mac, jobs('Replace'), { saves: false });
      const detail = expect.stringContaining("found 'The cat sat by the oven.', not 'The dog sat");
      expect(report).toMatchObject({ ok: false, jobs: [{ status: 'failed', outcome: 'done', met: false, detail }] });
    }));

  it("tells a failed job's reason and tree, without the words of the user's tab", () =>
    onSimulatedMac(new TextEdit(), async (host, mac) => {
      const [select] = jobs('Select words');
      const namesTheTab: Job = { ...select, plan: { expect: [{ on: { text: 'biopsy' }, equals: 'Rye' }] } };
      const { report } = await examineOn(host, mac, [namesTheTab]);
      expect(report.jobs).toMatchObject([{ status: 'failed', detail: expect.stringMatching(/expected that.*••••/) }]);
      expect(report.jobs[0].tree).toContainEqual(
        expect.stringContaining('AXStaticText "Bread is baked every morning."'),
      );
      expect(JSON.stringify(report)).not.toMatch(/Ottoline|biopsy|\b0142/);
    }));

  it('leaves a Calculator that is open alone, and tries no more jobs once the user has clicked', () =>
    onSimulatedMac(calculator(), async (host, mac) => {
      mac.grants.inputMonitoring = false;
      mac.spy = (call, _, name) =>
        name === 'AXSelectedTextRange' && call === 'set' && mac.userDoes('button', { x: 5, y: 500 });
      const { report, places } = await examineOn(host, mac, jobs('Multiply', 'Make a heading', 'Rename'));
      expect(report.jobs).toMatchObject([{ status: 'skipped' }, { outcome: 'needs-user' }, { status: 'skipped' }]);
      expect(places).toHaveLength(1);
      const refused = { name: 'recording', status: 'warning', detail: expect.stringContaining('Input Monitoring') };
      expect(report.checks).toContainEqual(expect.objectContaining(refused));
    }));
});
