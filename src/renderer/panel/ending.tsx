import { Check, Undo2, X } from 'lucide-react';
import { asSentence } from '../../core/plan/for-people.ts';
import type { EndEvent } from '../../core/run/events.ts';
import { type LiveRun, OUTCOME_TITLES } from '../../preload/live-run.ts';
import { tell } from '../bridge.ts';
import { Button, IconButton } from '../parts/controls.tsx';
import { OutcomeIcon } from '../parts/step-facts.tsx';
import { useApp } from '../store.ts';
import { editGoal } from './goal-entry.ts';
import { Steps } from './steps.tsx';

const NEXT_STEPS: Partial<Record<EndEvent['outcome'], string>> = {
  none: 'Show it how, or name things as the screen does.',
  'low-confidence': 'Show it how, or split the goal into smaller ones.',
  stalled: 'Show it how, or do this part by hand and give Farthing the rest.',
  'step-limit': 'Run it again to go on, or raise the limit in Settings.',
};

const undo = () => tell('run:undo', {});
const ShowMe = ({ goal }: { goal: string }) => (
  <Button onClick={() => tell('lesson:start', { goal, window: null })}>Show me how</Button>
);

function Findings({ label, seen, lacking = [] }: { label: string; seen: string[]; lacking?: string[] }) {
  const lines = [
    ...seen.map((text) => [Check, 'good', text] as const),
    ...lacking.map((text) => [X, 'warn', text] as const),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, and the keyboard has to reach its end
    <ul className="findings quiet" aria-label={label} tabIndex={0}>
      {[...lines.entries()].map(([at, [Icon, tone, text]]) => (
        <li key={at}>
          <Icon size={12} className={tone} />
          {asSentence(text)}
        </li>
      ))}
    </ul>
  );
}

function Account({ end: { outcome, reason, evidence, undo } }: { end: EndEvent }) {
  if (undo && undo.undone.length + undo.left.length > 0 && (outcome === 'done' || outcome === 'none'))
    return (
      <Findings
        label="What was undone"
        seen={undo.undone.map((what) => `took back: ${what}`)}
        lacking={undo.left.map(({ what, why }) => `${what}: ${why}`)}
      />
    );
  if (outcome === 'done' && evidence?.length) return <Findings label="Evidence" seen={evidence} />;
  return (
    <p className="quiet">
      {reason} {NEXT_STEPS[outcome]}
    </p>
  );
}

function Actions({ run, end }: { run: LiveRun; end: EndEvent }) {
  const { wrongGoal, settings } = useApp();
  const { outcome } = end;
  const hasMoved = end.steps > 0 && outcome !== 'preview';
  const judge = (verdict: 'worked' | 'wrong') => () => tell('run:judge', { verdict });
  if (end.undo) return wrongGoal && <ShowMe goal={wrongGoal} />;
  if (run.verdict === 'wrong')
    return (
      <>
        <p>That plan is forgotten, and will not be offered for this goal again.</p>
        {hasMoved && (
          <Button tone="primary" onClick={undo}>
            Undo it
          </Button>
        )}
        <ShowMe goal={run.goal} />
      </>
    );
  if (outcome === 'unverified' && !run.verdict)
    return (
      <>
        <h3>Did it work?</h3>
        <Button onClick={judge('worked')}>Yes</Button>
        <Button onClick={judge('wrong')}>No</Button>
      </>
    );
  const isMet = outcome === 'done' || run.verdict === 'worked';
  const isLost = outcome === 'none' || outcome === 'low-confidence' || outcome === 'stalled';
  return (
    <>
      {isLost && <ShowMe goal={run.goal} />}
      {!isMet && !run.remote && (
        <Button onClick={() => tell('run:repeat', {})}>{outcome === 'preview' ? 'Run it' : 'Try again'}</Button>
      )}
      {hasMoved && (
        <Button onClick={undo}>
          <Undo2 size={12} /> Undo
        </Button>
      )}
      {isMet ? (
        <Button onClick={judge('wrong')}>That was wrong</Button>
      ) : (
        <Button tone="link" onClick={() => editGoal(run.goal)}>
          Edit the goal
        </Button>
      )}
      {isLost && settings.writer.provider === 'off' && (
        <Button tone="link" onClick={() => tell('library:open', { page: 'settings' })}>
          Set up a model
        </Button>
      )}
    </>
  );
}

function titleOf({ outcome, undo }: EndEvent, verdict: LiveRun['verdict']): string {
  if (verdict) return verdict === 'worked' ? 'Done, as you say' : 'That was wrong';
  if (undo && outcome === 'done') return 'Undone';
  if (undo && outcome === 'none') return undo.undone.length > 0 ? 'Partly undone' : 'Not undone';
  return OUTCOME_TITLES[outcome];
}

export function EndedRun({ run, end }: { run: LiveRun; end: EndEvent }) {
  const outcome = run.verdict ? ({ worked: 'done', wrong: 'none' } as const)[run.verdict] : end.outcome;
  return (
    <>
      <p className="past-goal clipped quiet small" title={run.goal}>
        {run.goal}
      </p>
      <Steps run={run} />
      <div className="ending" role="status" data-outcome={outcome}>
        <OutcomeIcon outcome={outcome} />
        <div className="selectable">
          <h2>{titleOf(end, run.verdict)}</h2>
          {end.answer !== null && <p className="answer">{end.answer}</p>}
          {!run.verdict && <Account end={end} />}
          <div className="row">
            <Actions run={run} end={end} />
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
