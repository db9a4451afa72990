import { Play, Repeat } from 'lucide-react';
import { count } from '../../core/run/format.ts';
import { ask, tell } from '../bridge.ts';
import { Button } from '../parts/controls.tsx';
import { useApp } from '../store.ts';
import { Blank } from './blank.tsx';
import { ConfirmButton } from './confirm-button.tsx';
import { Entry } from './settings/rows.tsx';

export function RoutinesPage() {
  const routines = useApp((state) => state.routines);
  const learning = useApp((state) => state.settings.learnRoutines);
  if (routines.length === 0) {
    return (
      <Blank icon={Repeat} title="No routines yet">
        <p>
          {learning
            ? 'Finish a goal, and it becomes a routine.'
            : 'Turn on “Learn routines” in Settings, then finish a goal.'}{' '}
          The same goal, even with other values, then repeats with no model call.
        </p>
      </Blank>
    );
  }
  return (
    <div className="sheet">
      <p className="lead quiet">
        Goals that were met once, and now repeat with no model call. For other values, type the goal with those values.
        A name finds a routine in the panel.
      </p>
      <ul className="routines" aria-label="Routines">
        {routines.map(({ id, name, goal, app, moves, successes, unproved }) => (
          <li key={id} className="group" aria-label={name ?? goal}>
            <div className="row">
              <strong className="grow selectable">{goal}</strong>
              <Button onClick={() => tell('routine:run', { id })}>
                <Play size={11} fill="currentColor" /> Run
              </Button>
              {unproved && <Button onClick={() => tell('routine:confirm', { id })}>It works</Button>}
              <ConfirmButton
                question="Delete this routine?"
                detail="Its goal will be worked out afresh the next time."
                onConfirm={() => tell('routine:delete', { id })}
              >
                Delete…
              </ConfirmButton>
            </div>
            <div className="routine-body">
              <details className="quiet">
                <summary>
                  {count(moves.length, 'step')}
                  {app && ` in ${app}`} · {unproved ? 'not proved yet' : `met its goal ${count(successes, 'time')}`}
                </summary>
                <ol className="selectable">
                  {[...moves.entries()].map(([place, move]) => (
                    <li key={place}>{move}</li>
                  ))}
                </ol>
              </details>
              <Entry
                label="Name"
                placeholder="Give it a name"
                value={name ?? ''}
                save={(name) => ask('routine:rename', { id, name })}
              />
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
