import { Pause, Square, X } from 'lucide-react';
import type { EndEvent } from '../../core/run/events.ts';
import { count, describeMs, describeUsd } from '../../core/run/format.ts';
import { type LiveRun, OUTCOME_TITLES } from '../../preload/live-run.ts';
import { STOP_HOTKEY } from '../../preload/state.ts';
import { tell } from '../bridge.ts';
import { Button, IconButton } from '../parts/controls.tsx';
import { OutcomeIcon } from '../parts/step-facts.tsx';
import { editGoal } from './goal-entry.ts';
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

function PlanLine({ run: { plan } }: { run: LiveRun }) {
  return (
    plan && (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a long plan scrolls, and the keyboard has to reach it
      <section className="plan small selectable" aria-label="Plan" tabIndex={0}>
        {plan}
      </section>
    )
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
      <PlanLine run={run} />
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

const NEXT_STEPS: Partial<Record<EndEvent['outcome'], string>> = {
  none: 'Check the window chosen above, or name things as the screen does.',
  'low-confidence': 'Name things as the screen does, or split the goal into smaller ones.',
  stalled: 'Do this part by hand, then give Farthing the rest.',
  'step-limit': 'Run it again to go on, or raise the limit in Settings.',
};

export function EndedRun({ run, end }: { run: LiveRun; end: EndEvent }) {
  return (
    <>
      <p className="past-goal clipped quiet small" title={run.goal}>
        {run.goal}
      </p>
      {end.outcome === 'preview' && <PlanLine run={run} />}
      <Steps run={run} />
      <div className="ending" role="status" data-outcome={end.outcome}>
        <OutcomeIcon outcome={end.outcome} />
        <div className="selectable">
          <h2>{OUTCOME_TITLES[end.outcome]}</h2>
          {end.answer !== null && <p className="answer">{end.answer}</p>}
          <p className="quiet">
            {end.reason} {NEXT_STEPS[end.outcome]}
          </p>
          <div className="row">
            {end.outcome !== 'done' && !run.remote && (
              <Button onClick={() => tell('run:repeat', {})}>
                {end.outcome === 'preview' ? 'Run it' : 'Try again'}
              </Button>
            )}
            {end.outcome !== 'done' && (
              <Button tone="link" onClick={() => editGoal(run.goal)}>
                Edit the goal
              </Button>
            )}
            {end.run && (
              <Button tone="link" onClick={() => tell('run:inspect', {})}>
                Show details
              </Button>
            )}
          </div>
        </div>
        <IconButton icon={X} label="Clear this run" onClick={() => tell('run:dismiss', {})} />
      </div>
    </>
  );
}
