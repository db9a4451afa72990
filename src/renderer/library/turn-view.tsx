import type { ModelCall } from '../../core/planners/decision.ts';
import { describeMs, describeUsd } from '../../core/run/format.ts';
import type { DecisionRow } from '../../preload/records.ts';
import { percent } from '../format.ts';
import { StepFacts } from '../parts/step-facts.tsx';
import { Pending } from './blank.tsx';
import { SightPicture } from './sight-picture.tsx';
import { useAnswer } from './use-answer.ts';

/** A PNG in base64. */
const PNG = /iVBORw0KGgo[\w+/=]+/;

function Call({ call }: { call: ModelCall }) {
  const { url, model, tokens, usd, ms, error, request, response } = call;
  const sent = JSON.stringify({ request, response }, null, 2);
  const crop = PNG.exec(sent)?.[0];
  return (
    <details className="call">
      <summary>
        {model} at {url}
        <span className="quiet small">
          {' '}
          {tokens.input + tokens.output} tokens · {describeMs(ms)} · {describeUsd(usd)}
        </span>
      </summary>
      {error && <p className="bad">{error}</p>}
      {crop && <img src={`data:image/png;base64,${crop}`} alt="The crop that was sent" style={{ maxWidth: '100%' }} />}
      <pre className="selectable">{sent.replace(PNG, '(the picture above)')}</pre>
    </details>
  );
}

export function TurnView({ run, index, turn }: { run: string; index: number; turn: DecisionRow }) {
  const { value, error } = useAnswer('history:turn', { id: run, index });
  if (!value) return <Pending error={error} failed="This step cannot be opened" doing="Opening the step…" />;
  const { step } = turn;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus
    <div className="turn" tabIndex={0}>
      <SightPicture sight={value.sight} marked={value.target} />
      <section>
        <h3>Why</h3>
        <p className="selectable">{value.reason}</p>
        {step && <StepFacts step={step} />}
        {step && <p className="quiet small selectable">{step.reason ?? step.changes.join('; ')}</p>}
      </section>
      <section>
        <h3>Every option it weighed</h3>
        {value.confidenceKind === 'concentration' && (
          <p className="quiet small">This decider’s confidence says how peaked its answer is. It is not a chance.</p>
        )}
        {value.confidenceKind === 'stated' && (
          <p className="quiet small">This model gives no odds, so its word counts for a fixed figure.</p>
        )}
        <ul className="distribution" aria-label="Distribution">
          {[...value.options.entries()].map(([place, { text, p }]) => (
            <li key={place} className="spread" style={{ backgroundSize: `${percent(p)} 100%` }}>
              <span className="clipped" title={text}>
                {text}
              </span>
              <span className="share">{p.toFixed(2)}</span>
            </li>
          ))}
        </ul>
      </section>
      <section>
        <h3>What was sent, and to whom</h3>
        {value.calls.length === 0 && <p className="quiet">Nothing left this computer.</p>}
        {[...value.calls.entries()].map(([place, call]) => (
          <Call key={place} call={call} />
        ))}
      </section>
    </div>
  );
}
