import { describeMs } from '../../core/run/format.ts';
import type { DecisionRow } from '../../preload/records.ts';
import { percent } from '../format.ts';

const PHASES = ['perceive', 'decide', 'act', 'settle'] as const;

interface Props {
  turns: DecisionRow[];
  floor: number;
  selected: number;
  onSelect(index: number): void;
}

/** Confidence and time for each step. The timeline beside it gives the same figures as text. */
export function Chart({ turns, floor, selected, onSelect }: Props) {
  const slowest = turns.reduce((most, { step }) => Math.max(most, step?.ms.total ?? 0), 1);
  const columns = (draw: (turn: DecisionRow) => React.ReactNode) =>
    [...turns.entries()].map(([index, turn]) => (
      <div
        key={index}
        className={index === selected ? 'column current' : 'column'}
        onPointerDown={() => onSelect(index)}
      >
        {draw(turn)}
      </div>
    ));
  return (
    <div className="charts">
      <figure>
        <figcaption className="spread quiet small">
          Confidence <span>floor {floor.toFixed(2)}</span>
        </figcaption>
        <div className="plot" role="img" aria-label="Confidence at each step">
          {columns(({ confidence }) => (
            <span
              data-bar={confidence < floor ? 'low' : 'sure'}
              style={{ height: percent(confidence) }}
              title={confidence.toFixed(2)}
            />
          ))}
          <span className="floor" style={{ bottom: percent(floor) }} />
        </div>
      </figure>
      <figure>
        <figcaption className="row quiet small">
          <span className="grow">Time</span>
          {PHASES.map((phase) => (
            <span key={phase} className="key">
              <span data-bar={phase} />
              {phase}
            </span>
          ))}
        </figcaption>
        <div className="plot" role="img" aria-label={`Time at each step, up to ${describeMs(slowest)}`}>
          {columns(
            ({ step }) =>
              step &&
              PHASES.map((phase) => (
                <span
                  key={phase}
                  data-bar={phase}
                  style={{ height: percent(step.ms[phase] / slowest) }}
                  title={`${phase} ${describeMs(step.ms[phase])}`}
                />
              )),
          )}
        </div>
      </figure>
    </div>
  );
}
