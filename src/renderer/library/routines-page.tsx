import { Repeat } from 'lucide-react';
import { tell } from '../bridge.ts';
import { Button } from '../parts/controls.tsx';
import { useApp } from '../store.ts';
import { Blank } from './blank.tsx';
import { RoutineCard } from './routine-card.tsx';

export function RoutinesPage() {
  const routines = useApp((state) => state.routines);
  const learning = useApp((state) => state.settings.learnRoutines);
  const importing = <Button onClick={() => tell('routine:import', {})}>Import…</Button>;
  if (routines.length === 0) {
    return (
      <Blank icon={Repeat} title="No routines yet">
        <p>
          {learning ? 'Finish a goal or show it a job' : 'Show it a job'}, and that becomes a routine. The same goal,
          even with other values, then repeats with no model call.
        </p>
        {importing}
      </Blank>
    );
  }
  return (
    <div className="sheet">
      <div className="spread lead">
        <p className="quiet">
          These repeat with no model call. The marked words can be others: type the goal with the values that you want.
          A name finds a routine in the panel.
        </p>
        {importing}
      </div>
      <ul className="routines" aria-label="Routines">
        {routines.map((routine) => (
          <RoutineCard key={routine.id} routine={routine} />
        ))}
      </ul>
    </div>
  );
}
