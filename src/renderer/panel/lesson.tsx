import { TriangleAlert } from 'lucide-react';
import { type Lesson, STOP_HOTKEY } from '../../preload/state.ts';
import { tell } from '../bridge.ts';
import { Button, Spinner } from '../parts/controls.tsx';
import { RoutinePlan, Slotted } from '../parts/routine-plan.tsx';
import { editGoal } from './goal-entry.ts';

const discard = () => tell('lesson:discard', {});

function Recording({ goal, steps }: Extract<Lesson, { at: 'recording' }>) {
  return (
    <>
      <div className="run-head recording" role="status">
        <h2 className="row">
          <span className="lamp" /> Recording
        </h2>
        <p className="goal">{goal}</p>
        <p className="small">Do the job once. Nothing is taken from password fields or ignored apps.</p>
      </div>
      {steps.length > 0 && <RoutinePlan steps={steps} checks={[]} />}
      <div className="foot">
        <Button tone="link" onClick={discard}>
          Cancel
        </Button>
        <span className="grow" />
        <Button tone="primary" keys={STOP_HOTKEY} onClick={() => tell('lesson:finish', {})}>
          I’m done
        </Button>
      </div>
    </>
  );
}

function Review({ phrases, steps, checks, gaps }: Extract<Lesson, { at: 'review' }>) {
  function save() {
    editGoal('');
    tell('lesson:save', {});
  }
  return (
    <>
      <div className="run-head">
        <h2 className="goal">Is this the job?</h2>
        <p>
          <Slotted text={phrases[0] ?? ''} />
        </p>
        <p className="quiet small">
          {phrases[0]?.includes('‹')
            ? 'The marked words can be others next time.'
            : 'It will be done just like this each time.'}
        </p>
      </div>
      <RoutinePlan steps={steps} checks={checks} onDrop={(part, at) => tell('lesson:drop', { part, at })} />
      {[...new Set(gaps)].map((gap) => (
        <p key={gap} className="footnote">
          <TriangleAlert size={13} className="warn" />
          Left out: {gap}.
        </p>
      ))}
      <div className="foot">
        <Button tone="link" onClick={discard}>
          Discard
        </Button>
        <span className="grow" />
        <Button autoFocus tone="primary" keys="Enter" onClick={save}>
          Save
        </Button>
      </div>
    </>
  );
}

export function LessonView({ lesson }: { lesson: Lesson }) {
  if (lesson.at === 'recording') return <Recording {...lesson} />;
  if (lesson.at === 'review') return <Review {...lesson} />;
  return (
    <p className="run-head" role="status">
      <span className="row">
        <Spinner /> Getting ready to watch…
      </span>
    </p>
  );
}
