import { Play, X } from 'lucide-react';
import { useState } from 'react';
import { messageOf } from '../../core/errors.ts';
import { count } from '../../core/run/format.ts';
import type { RoutineRow } from '../../preload/state.ts';
import { ask, showFailure, tell } from '../bridge.ts';
import { Button, IconButton } from '../parts/controls.tsx';
import { RoutinePlan, Slotted } from '../parts/routine-plan.tsx';
import { ConfirmButton } from './confirm-button.tsx';
import { Entry } from './settings/rows.tsx';

/** Text that is refused stays, with the reason under it. */
function Editor({ id, given, onClose }: { id: string; given: string; onClose(): void }) {
  const [text, setText] = useState(given);
  const [problem, setProblem] = useState<string | null>(null);
  return (
    <div className="routine-editor">
      <textarea
        className="field"
        aria-label="The routine as JSON"
        aria-invalid={problem !== null}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {problem && (
        <p className="bad small" role="alert">
          {problem}
        </p>
      )}
      <div className="row">
        <Button
          tone="primary"
          onClick={() => ask('routine:edit', { id, text }).then(onClose, (error) => setProblem(messageOf(error)))}
        >
          Save
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </div>
  );
}

function standingOf({ standing, successes }: RoutineRow): string {
  if (standing === 'imported') return 'imported: read it before it runs';
  if (standing === 'unproved') return 'not proved yet';
  return `${standing === 'shown' ? 'shown by you · ' : ''}met its goal ${count(successes, 'time')}`;
}

export function RoutineCard({ routine }: { routine: RoutineRow }) {
  const { id, name, goal, app, steps, checks, standing } = routine;
  const [first = goal, ...phrases] = routine.phrases;
  const [edited, setEdited] = useState<string | null>(null);
  const isEditing = edited !== null;
  return (
    <li className="group" aria-label={name ?? goal}>
      <div className="row">
        <strong className="grow selectable">
          <Slotted text={first} />
        </strong>
        {(standing === 'unproved' || standing === 'imported') && (
          <Button onClick={() => tell('routine:confirm', { id })}>
            {standing === 'imported' ? 'Allow it' : 'It works'}
          </Button>
        )}
        <Button onClick={() => tell('routine:run', { id })}>
          <Play size={11} fill="currentColor" /> Run
        </Button>
      </div>
      <p className={standing === 'imported' ? 'warn small' : 'quiet small'}>
        {count(steps.length, 'step')}
        {app && ` in ${app}`} · {standingOf(routine)}
      </p>
      {isEditing ? (
        <Editor id={id} given={edited} onClose={() => setEdited(null)} />
      ) : (
        <RoutinePlan steps={steps} checks={checks} onDrop={(part, at) => tell('routine:drop', { id, part, at })} />
      )}
      {[...phrases.entries()].map(([at, phrase]) => (
        <p key={phrase} className="spread">
          <Slotted text={`Or: ${phrase}`} />
          <IconButton
            icon={X}
            label={`Remove phrase ${at + 1}`}
            onClick={() => tell('routine:remove-phrase', { id, at })}
          />
        </p>
      ))}
      <div className="row routine-tools">
        <Entry
          label="Name"
          placeholder="Give it a name"
          value={name ?? ''}
          save={(name) => ask('routine:rename', { id, name })}
        />
        <Entry
          label="Another phrase"
          placeholder="Add another phrase"
          value=""
          save={(words) => ask('routine:add-phrase', { id, words })}
        />
        <span className="grow" />
        <Button disabled={isEditing} onClick={() => ask('routine:text', { id }).then(setEdited, showFailure)}>
          Edit
        </Button>
        <Button onClick={() => tell('routine:export', { id })}>Export…</Button>
        <ConfirmButton
          question="Delete this routine?"
          detail="Its goal will be worked out afresh the next time."
          onConfirm={() => tell('routine:delete', { id })}
        >
          Delete…
        </ConfirmButton>
      </div>
    </li>
  );
}
