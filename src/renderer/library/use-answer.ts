import { useEffect, useState } from 'react';
import { messageOf } from '../../core/errors.ts';
import type { Payload, Reply, RequestName } from '../../preload/channels.ts';
import { ask } from '../bridge.ts';

export interface Asked<T> {
  /** The last answer, which is kept while the next is fetched so that the page does not flicker. */
  value?: T;
  error?: string;
  loading: boolean;
}

/** Asks again whenever the payload or the revision changes, and drops an answer that comes too late. */
export function useAnswer<N extends RequestName>(name: N, payload: Payload<N>, revision: unknown = 0): Asked<Reply<N>> {
  const question = JSON.stringify([payload, revision]);
  const [answer, setAnswer] = useState<{ to?: string; value?: Reply<N>; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    ask(name, JSON.parse(question)[0]).then(
      (value) => wanted && setAnswer({ to: question, value }),
      (error) => wanted && setAnswer({ to: question, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [name, question]);
  return { ...answer, loading: answer.to !== question };
}
