import { Circle, CircleCheck, CircleDot, CircleX, Info } from 'lucide-react';
import { memo, useLayoutEffect, useRef } from 'react';
import { stepForPeople } from '../../core/plan/for-people.ts';
import type { LiveRun, StepRow } from '../../preload/live-run.ts';
import { moveForPeople } from '../format.ts';
import { Spinner } from '../parts/controls.tsx';
import { ConfidenceBar, StepFacts } from '../parts/step-facts.tsx';
import { useApp } from '../store.ts';

const MARKS = {
  passed: <CircleCheck size={14} className="good" role="img" aria-label="Done" />,
  missed: <CircleX size={14} className="warn" role="img" aria-label="Not done" />,
  now: <CircleDot size={14} className="accent" role="img" aria-label="Now" />,
  ahead: <Circle size={14} className="quiet" role="img" aria-label="To come" />,
};

const Row = memo(({ row: { step, moves, state }, floor }: { row: StepRow; floor: number }) => {
  const platform = useApp((app) => app.platform);
  const last = moves.findLast(({ note }) => !note) ?? moves.at(-1);
  const words = step ? stepForPeople(step, platform) : 'Look for a way';
  if (!last)
    return (
      <li className="aside">
        {MARKS[state]}
        <span className="grow">{words}</span>
        <span className="small">no move needed</span>
      </li>
    );
  return (
    <li>
      <details className="step">
        <summary>
          {MARKS[state]}
          <span className="move">{words}</span>
          <ConfidenceBar confidence={last.confidence} floor={floor} />
          <StepFacts step={last} all={moves} />
          {last.reason && <span className="refusal warn">{last.reason}</span>}
        </summary>
        <div className="more selectable">
          {moves.map(({ step: number, text, note, changes }) => (
            <p key={number}>
              <strong>{moveForPeople(text, platform)}.</strong> {note ?? changes.join('; ')}
            </p>
          ))}
          <p className="heading">{last.runnersUp.length > 0 ? 'Runners-up' : 'No other move came close'}</p>
          {last.runnersUp.map(({ text, p }) => (
            <p key={text} className="spread">
              <span className="clipped">{moveForPeople(text, platform)}</span>
              {p.toFixed(2)}
            </p>
          ))}
        </div>
      </details>
    </li>
  );
});

/** The plan as a checklist. It keeps the step whose turn it is in sight, unless the user is reading another. */
export function Steps({ run }: { run: LiveRun }) {
  const platform = useApp((app) => app.platform);
  const list = useRef<HTMLOListElement>(null);
  const { rows, ahead, end, floor, aim } = run;
  useLayoutEffect(() => {
    if (!list.current?.matches(':hover'))
      list.current?.children[rows.length - Number(ahead.length === 0)]?.scrollIntoView({ block: 'nearest' });
  }, [rows.length, ahead.length]);
  const working = !end && !run.prompt && run.paused === null;
  const isBegun = rows.at(-1)?.state === 'now';
  if (rows.length + ahead.length + run.notices.length === 0 && !working) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long plan scrolls, and the keyboard has to reach it
    <ol ref={list} className="steps" aria-label="Steps" aria-live="polite" tabIndex={0}>
      {rows.map((row) => (
        <Row key={row.id} row={row} floor={floor} />
      ))}
      {[...ahead.entries()].slice(Number(isBegun)).map(([at, step]) => (
        <li key={`ahead ${at}`} className="aside">
          {at > 0 || end ? MARKS.ahead : working ? <Spinner /> : MARKS.now}
          <span className="grow">{stepForPeople(step, platform)}</span>
          {at === 0 && aim && <ConfidenceBar confidence={aim.confidence} floor={floor} />}
        </li>
      ))}
      {[...run.notices.entries()].map(([at, text]) => (
        <li key={`notice ${at}`} className="aside small">
          <Info size={13} />
          {text}
        </li>
      ))}
      {working && ahead.length === 0 && (
        <li className="aside" aria-hidden="true">
          <Spinner />
          Reading the screen…
        </li>
      )}
    </ol>
  );
}
