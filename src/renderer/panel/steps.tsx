import { Info } from 'lucide-react';
import { memo, useLayoutEffect, useRef } from 'react';
import type { StepEvent } from '../../core/run/events.ts';
import { describeOcr } from '../../core/run/format.ts';
import type { LiveRun } from '../../preload/live-run.ts';
import { Spinner } from '../parts/controls.tsx';
import { ConfidenceBar, StepFacts } from '../parts/step-facts.tsx';

const Step = memo(({ step, floor }: { step: StepEvent; floor: number }) => (
  <li>
    <details className="step">
      <summary>
        <span className="number">{step.step}</span>
        <span className="move">{step.text}</span>
        <ConfidenceBar confidence={step.confidence} floor={floor} />
        <StepFacts step={step} />
        {step.note && <span className="refusal quiet">{step.note}</span>}
        {step.reason && <span className="refusal warn">{step.reason}</span>}
      </summary>
      <div className="more selectable">
        {step.changes.length > 0 && <p>{step.changes.join('; ')}</p>}
        {step.ocr.rects === 0 && <p>{describeOcr(step.ocr)}</p>}
        <p className="heading">{step.runnersUp.length > 0 ? 'Runners-up' : 'No other move came close'}</p>
        {step.runnersUp.map(({ text, p }) => (
          <p key={text} className="spread">
            <span className="clipped">{text}</span>
            {p.toFixed(2)}
          </p>
        ))}
      </div>
    </details>
  </li>
));

/** Within this many points of the end, the list keeps following new steps. */
const FOLLOW_WITHIN = 24;

export function Steps({ run }: { run: LiveRun }) {
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) list.current?.scrollTo({ top: list.current.scrollHeight });
  });
  const working = !run.end && !run.prompt && run.paused === null;
  if (run.entries.length === 0 && !working) return null;
  return (
    <ol
      ref={list}
      className="steps"
      aria-label="Steps"
      aria-live="polite"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < FOLLOW_WITHIN;
      }}
    >
      {run.entries.map((entry, index) =>
        entry.type === 'step' ? (
          <Step key={`step ${entry.step}`} step={entry} floor={run.floor} />
        ) : (
          // biome-ignore lint/suspicious/noArrayIndexKey: a notice has no identity but its place, and holds no state
          <li key={index} className="aside small">
            <Info size={13} />
            {entry.text}
          </li>
        ),
      )}
      {working && (
        <li className="aside" aria-hidden="true">
          <Spinner />
          {run.aim?.text ?? 'Reading the screen…'}
        </li>
      )}
    </ol>
  );
}
