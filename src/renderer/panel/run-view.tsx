import { Pause, Square } from 'lucide-react';
import { count, describeMs, describeUsd } from '../../core/run/format.ts';
import type { LiveRun } from '../../preload/live-run.ts';
import { STOP_HOTKEY } from '../../preload/state.ts';
import { Button, IconButton } from '../parts/controls.tsx';
import { RunPrompt, send } from './prompts.tsx';
import { Steps } from './steps.tsx';

export function Totals({ totals }: Pick<LiveRun, 'totals'>) {
  return (
    <span className="totals quiet small clipped">
      {(totals.steps > 0 || totals.usd > 0) &&
        [count(totals.steps, 'step'), describeMs(totals.ms), describeUsd(totals.usd)].join(' · ')}
    </span>
  );
}

export function ActiveRun({ run }: { run: LiveRun }) {
  return (
    <>
      <div className="run-head">
        <p className="goal" title={run.goal}>
          {run.goal}
        </p>
        <p className="quiet small clipped">
          {run.app ? `Working in ${run.app}` : 'Starting'}
          {run.remote && ', for another program'}
        </p>
      </div>
      <Steps run={run} />
      <RunPrompt run={run} />
      <div className="foot">
        <Totals totals={run.totals} />
        {run.paused === null && !run.prompt && (
          <IconButton icon={Pause} label="Pause or steer" onClick={() => send({ type: 'pause' })} />
        )}
        <Button keys={STOP_HOTKEY} onClick={() => send({ type: 'stop' })}>
          <Square size={9} fill="currentColor" className="bad" />
          Stop
        </Button>
      </div>
    </>
  );
}
