import { Check, X } from 'lucide-react';
import type { RoutineInWords } from '../../core/planners/routine/in-words.ts';
import { IconButton } from './controls.tsx';

/** Words between ‹ and › stand for a value that each goal gives anew. */
export function Slotted({ text }: { text: string }) {
  const parts = [...text.split(/‹([^‹›]*)›/).entries()];
  return <span>{parts.map(([at, part]) => (at % 2 === 0 ? part : <mark key={at}>{part}</mark>))}</span>;
}

interface Props extends Pick<RoutineInWords, 'steps' | 'checks'> {
  onDrop?(part: 'steps' | 'expect', at: number): void;
}

export function RoutinePlan({ steps, checks, onDrop }: Props) {
  return (
    <ol className="routine-plan selectable" aria-label="Plan">
      {[...steps.entries()].map(([at, text]) => (
        <li key={`step ${at}`}>
          <span className="number">{at + 1}</span>
          <Slotted text={text} />
          {onDrop && steps.length > 1 && (
            <IconButton icon={X} label={`Remove step ${at + 1}`} onClick={() => onDrop('steps', at)} />
          )}
        </li>
      ))}
      {[...checks.entries()].map(([at, text]) => (
        <li key={`check ${at}`}>
          <Check size={13} className="good" />
          <Slotted text={`Check that ${text}`} />
          {onDrop && <IconButton icon={X} label={`Remove check ${at + 1}`} onClick={() => onDrop('expect', at)} />}
        </li>
      ))}
    </ol>
  );
}
