import { useEffect, useState } from 'react';
import { messageOf } from '../../core/errors.ts';
import { asSentence, stepForPeople } from '../../core/plan/for-people.ts';
import { checksInWords, referenceInWords, valueInWords } from '../../core/plan/in-words.ts';
import type { Plan } from '../../core/plan/schema.ts';
import type { Reply } from '../../preload/channels.ts';
import { ask } from '../bridge.ts';
import { ConfidenceBar } from '../parts/step-facts.tsx';
import { useApp } from '../store.ts';

/** A plan takes longer than the gap between two keys, and would hold up the suggestions. */
const PLAN_AFTER_MS = 200;

interface Typing {
  text: string;
  window: number | undefined;
  /** The screen may have changed since the last. */
  opening: number;
}

/** The last answer stays until the next has come, so that nothing flickers. */
export function useTyping({ text, window, opening }: Typing) {
  const [matches, setMatches] = useState<Reply<'typing:matches'>>([]);
  const [foreseen, setForeseen] = useState<(Reply<'typing:plan'> & { text: string }) | null>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each opening is the reason to ask again
  useEffect(() => {
    if (text === '' || window === undefined) {
      setMatches([]);
      setForeseen(null);
      return;
    }
    let isCurrent = true;
    ask('typing:matches', { text, window }).then(
      (found) => isCurrent && setMatches(found),
      () => isCurrent && setMatches([]),
    );
    const planning = setTimeout(async () => {
      const answer = await ask('typing:plan', { text, window }).catch((error) => ({ reason: messageOf(error) }));
      if (isCurrent) setForeseen({ ...answer, text });
    }, PLAN_AFTER_MS);
    return () => {
      isCurrent = false;
      clearTimeout(planning);
    };
  }, [text, window, opening]);
  return { matches, foreseen };
}

function endOf({ expect, never, answer, unread, question }: Plan): string[] {
  return [
    expect?.length && `Check that ${checksInWords(expect)}`,
    answer !== undefined && `Answer with ${valueInWords(answer)}`,
    never?.length && `Leave ${never.map(referenceInWords).join(' and ')} alone`,
    question && `Ask you “${question}”`,
    unread?.length && `Not understood: “${unread.join('”, “')}”`,
  ].filter((line) => typeof line === 'string');
}

export function ForeseenPlan({ plan, undoes = [], reason, isStale }: Reply<'typing:plan'> & { isStale: boolean }) {
  const { platform, settings } = useApp();
  const hasModel = settings.writer.provider !== 'off';
  const lines = [
    ...undoes.map((what) => `Undo: ${what}`),
    ...(plan?.plan.steps ?? []).map((step) => stepForPeople(step, platform)),
    ...endOf(plan?.plan ?? {}),
  ];
  const otherwise = hasModel
    ? 'The model is asked for a plan when you press Enter.'
    : (reason ?? 'It would look through the window for a way.');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long plan scrolls, and the keyboard has to reach it
    <section className="foreseen small" aria-label="What it understood" aria-busy={isStale} tabIndex={0}>
      <h2 className="spread quiet">
        {plan?.by === 'routine' ? 'By your routine' : lines.length > 0 ? 'The plan' : 'No plan yet'}
        {plan && <ConfidenceBar confidence={plan.confidence} floor={settings.floor} />}
      </h2>
      {lines.length === 0 && <p className="quiet">{plan ? 'The window already shows it.' : asSentence(otherwise)}</p>}
      <ol>
        {[...lines.entries()].map(([at, line]) => (
          <li key={at}>{line}</li>
        ))}
      </ol>
    </section>
  );
}
