import { History, SearchX } from 'lucide-react';
import { useState } from 'react';
import { count } from '../../core/run/format.ts';
import { OUTCOME_TITLES } from '../../preload/live-run.ts';
import type { RunRow } from '../../preload/records.ts';
import { tell } from '../bridge.ts';
import { moment } from '../format.ts';
import { Button, Keys } from '../parts/controls.tsx';
import { OutcomeIcon } from '../parts/step-facts.tsx';
import { useApp } from '../store.ts';
import { Blank, Pending } from './blank.tsx';
import { Chooser } from './chooser.tsx';
import { Inspector } from './inspector.tsx';
import { usePlace } from './place.ts';
import { useAnswer } from './use-answer.ts';

const verdict = ({ outcome }: RunRow) => OUTCOME_TITLES[outcome];

export function HistoryPage() {
  const revision = useApp((state) => state.historyRevision);
  const hotkey = useApp((state) => state.settings.hotkey);
  const wanted = usePlace((place) => place.run);
  const [query, setQuery] = useState('');
  const { value: runs, error } = useAnswer('history:list', {}, revision);
  if (!runs) return <Pending error={error} failed="The history cannot be read" doing="Reading the history…" />;
  if (runs.length === 0) {
    return (
      <Blank icon={History} title="No runs yet">
        <p>
          Press <Keys keys={hotkey} /> over any window and type a goal. Each run is kept here, step by step.
        </p>
        <Button tone="primary" onClick={() => tell('practice:start', { mode: 'go' })}>
          Try a goal on a practice window
        </Button>
      </Blank>
    );
  }
  const words = query.toLowerCase().split(/\s+/);
  const rows = runs.filter((run) =>
    words.every((word) => `${run.goal} ${run.app} ${verdict(run)}`.toLowerCase().includes(word)),
  );
  const selected = Math.max(
    0,
    rows.findIndex(({ id }) => id === wanted),
  );
  const row = rows[selected];
  return (
    <div className="split">
      <div className="side">
        <input
          className="field search"
          type="search"
          aria-label="Search runs"
          placeholder={`Search ${count(runs.length, 'run')}`}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        {row && (
          <Chooser
            label="Runs"
            className="runs"
            rows={rows}
            selected={selected}
            onSelect={(index) => usePlace.setState({ run: rows[index]?.id })}
          >
            {(run) => (
              <>
                <OutcomeIcon outcome={run.outcome} />
                <span className="clipped">{run.goal}</span>
                <span className="spread quiet small">
                  <span className="clipped">{[verdict(run), run.app].filter(Boolean).join(' · ')}</span>
                  <time>{run.startedAt && moment(run.startedAt)}</time>
                </span>
              </>
            )}
          </Chooser>
        )}
      </div>
      {row ? (
        <Inspector key={row.id} row={row} />
      ) : (
        <Blank icon={SearchX} title="No run matches">
          <p>Search by words of the goal, the app or the outcome.</p>
        </Blank>
      )}
    </div>
  );
}
