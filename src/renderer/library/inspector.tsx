import { Play } from 'lucide-react';
import { useState } from 'react';
import { messageOf } from '../../core/errors.ts';
import { count, describeMs, describeUsd } from '../../core/run/format.ts';
import type { DeciderName } from '../../core/settings.ts';
import { OUTCOME_TITLES } from '../../preload/live-run.ts';
import type { ReplayedTurn, RunRow } from '../../preload/records.ts';
import { ask, showFailure, tell } from '../bridge.ts';
import { Button, Spinner } from '../parts/controls.tsx';
import { ConfidenceBar, OutcomeIcon } from '../parts/step-facts.tsx';
import { Pending } from './blank.tsx';
import { Chart } from './chart.tsx';
import { Chooser } from './chooser.tsx';
import { ConfirmButton } from './confirm-button.tsx';
import { TurnView } from './turn-view.tsx';
import { useAnswer } from './use-answer.ts';

const DECIDERS: Record<DeciderName, string> = {
  embedded: 'Embedded decider',
  systemone: 'System One',
  auto: 'Each in turn',
};

function Replay({ id, onReplayed }: { id: string; onReplayed(turns: ReplayedTurn[]): void }) {
  const [decider, setDecider] = useState<DeciderName>('embedded');
  const [result, setResult] = useState<string | null>('');
  async function replay() {
    setResult(null);
    onReplayed([]);
    try {
      const turns = await ask('history:replay', { id, decider });
      const differing = turns.filter(({ same }) => !same).length;
      onReplayed(turns);
      setResult(
        differing === 0
          ? 'It decides the same each time.'
          : `It differs in ${differing} of ${count(turns.length, 'decision')}.`,
      );
    } catch (error) {
      setResult(messageOf(error));
    }
  }
  return (
    <div className="replay">
      <div className="row">
        <select
          className="field grow"
          aria-label="Decider to replay with"
          value={decider}
          onChange={(event) => setDecider(event.target.value as DeciderName)}
        >
          {Object.entries(DECIDERS).map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        <Button disabled={result === null} onClick={replay}>
          {result === null && <Spinner />} Replay
        </Button>
      </div>
      <p className="quiet small" role="status">
        {result || 'Decides again from the record, and touches nothing.'}
      </p>
    </div>
  );
}

export function Inspector({ row }: { row: RunRow }) {
  const { id, outcome } = row;
  const { value: run, error } = useAnswer('history:read', { id }, outcome);
  const [selected, select] = useState(0);
  const [replayed, setReplayed] = useState<ReplayedTurn[]>([]);
  const [copy, setCopy] = useState<string | null>(null);
  const damaged = outcome === 'damaged';
  const turn = run?.turns[selected];
  const ms = run?.turns.reduce((sum, { step }) => sum + (step?.ms.total ?? 0), 0) ?? 0;
  return (
    <div className="detail inspector">
      <div className="title">
        <h2 className="selectable">{row.goal}</h2>
        <div className="row">
          <Button disabled={damaged} onClick={() => tell('history:again', { id })}>
            <Play size={11} fill="currentColor" /> Run again
          </Button>
          <Button onClick={() => ask('history:export', { id }).then(setCopy, showFailure)}>Export…</Button>
          <ConfirmButton
            question="Delete this run?"
            detail="Its steps and pictures are removed for good."
            onConfirm={() => tell('history:delete', { id })}
          >
            Delete…
          </ConfirmButton>
        </div>
        <div className="verdict">
          <OutcomeIcon outcome={outcome} />
          <p className="selectable">
            <strong>{OUTCOME_TITLES[outcome]}.</strong> {run?.reason} {run?.answer && <strong>{run.answer}</strong>}
            <span className="quiet small">
              {!damaged &&
                [
                  row.app,
                  row.startedAt &&
                    new Date(row.startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
                  count(row.steps, 'step'),
                  describeMs(ms),
                  describeUsd(row.usd),
                ]
                  .filter(Boolean)
                  .join(' · ')}
            </span>
          </p>
        </div>
      </div>
      {copy && (
        <p className="quiet small selectable" role="status">
          Exported to {copy}. It holds pictures of your screen.
        </p>
      )}
      {!run && <Pending error={error} failed="This run cannot be opened" doing="Opening the run…" />}
      {run && !turn && <p className="quiet">It ended before anything was decided.</p>}
      {run && turn && (
        <>
          <Chart turns={run.turns} floor={run.floor} selected={selected} onSelect={select} />
          <div className="turns">
            <div className="timeline">
              <Chooser label="Timeline" className="moves" rows={run.turns} selected={selected} onSelect={select}>
                {({ text, confidence, step }, index) => (
                  <>
                    <span className="move">{text}</span>
                    <span className="spread quiet small">
                      {step ? `Step ${step.step} · ${describeMs(step.ms.total)}` : 'No move'}
                      <ConfidenceBar confidence={confidence} floor={run.floor} />
                    </span>
                    {replayed[index] && (
                      <span className={replayed[index].same ? 'good small' : 'warn small'}>
                        Replay: {replayed[index].same ? 'the same' : replayed[index].text} (
                        {replayed[index].confidence.toFixed(2)})
                      </span>
                    )}
                  </>
                )}
              </Chooser>
              <Replay id={id} onReplayed={setReplayed} />
            </div>
            <TurnView run={id} index={selected} turn={turn} />
          </div>
        </>
      )}
    </div>
  );
}
