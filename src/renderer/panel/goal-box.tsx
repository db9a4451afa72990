import { AppWindow, BookOpen, ChevronsUpDown, Clock, GraduationCap, Lightbulb, Repeat, SquareMenu } from 'lucide-react';
import { type KeyboardEvent, useLayoutEffect, useRef } from 'react';
import { keyLabel } from '../../core/plan/for-people.ts';
import { tell } from '../bridge.ts';
import { windowName } from '../format.ts';
import { isComposing } from '../keyboard.ts';
import { Segments } from '../parts/controls.tsx';
import { useApp, useFailure } from '../store.ts';
import { indexOf, pinnedTarget, type Suggestion, stepThrough, targetOf, useGoalEntry } from './goal-entry.ts';

export const MODES = [
  { value: 'go', label: 'Go', hint: 'Work until the goal is met' },
  { value: 'step', label: 'Step', hint: 'Confirm each step' },
  { value: 'preview', label: 'Preview', hint: 'Show the first move and touch nothing' },
] as const;

const KINDS = {
  recent: { icon: Clock, note: 'Recent' },
  routine: { icon: Repeat, note: 'Routine' },
  example: { icon: Lightbulb, note: 'Example' },
  command: { icon: SquareMenu, note: 'Command' },
  'how-to': { icon: BookOpen, note: 'How-to' },
  practice: { icon: GraduationCap, note: 'Start here' },
};

export function submitDraft(): void {
  const entry = useGoalEntry.getState();
  const { typed, chosen, mode } = entry;
  const window = pinnedTarget(entry, useApp.getState().targets)?.id ?? null;
  useFailure.setState({ text: null });
  const target = targetOf(entry, useApp.getState().targets);
  if (chosen?.kind === 'practice') tell('practice:start', { mode });
  else if (chosen?.match && target) tell('run:choose', { ...chosen.match, text: typed, window: target.id, mode });
  else tell('run:start', { goal: chosen?.goal ?? typed, mode, window });
}

function TargetPicker() {
  const targets = useApp((state) => state.targets);
  const entry = useGoalEntry();
  const target = targetOf(entry, targets);
  if (entry.chosen?.kind === 'practice') {
    return (
      <div className="target">
        <AppWindow size={14} />
        The practice window
      </div>
    );
  }
  return (
    <div className="target">
      <AppWindow size={14} />
      <span className="clipped">{target ? windowName(target) : 'No window is open'}</span>
      {target && (
        <>
          <ChevronsUpDown size={12} />
          <select
            aria-label="Window to work on"
            value={target.id}
            onChange={(event) => useGoalEntry.setState({ window: Number(event.target.value) })}
          >
            {targets.map((option) => (
              <option key={option.id} value={option.id}>
                {windowName(option)}
              </option>
            ))}
          </select>
        </>
      )}
    </div>
  );
}

export function GoalBox({ suggestions, listed }: { suggestions: Suggestion[]; listed: boolean }) {
  const { typed, chosen, mode, openings } = useGoalEntry();
  const limit = useApp((state) => state.maxGoalLength);
  const box = useRef<HTMLTextAreaElement>(null);
  const text = chosen?.goal ?? typed;
  const active = indexOf(suggestions, chosen);
  const { length } = [...text];

  // biome-ignore lint/correctness/useExhaustiveDependencies: each opening is the reason to focus again
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, [openings]);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event.nativeEvent) || event.shiftKey) return;
    const { selectionStart, selectionEnd } = event.currentTarget;
    // Inside a goal of several lines the arrows still move the cursor.
    const down = event.key === 'ArrowDown' && (chosen || selectionEnd === text.length);
    const up = event.key === 'ArrowUp' && (chosen || selectionStart === 0);
    if (event.key === 'Enter') {
      event.preventDefault();
      if (text.trim() && length <= limit && !event.repeat) submitDraft();
    } else if (down || up) {
      event.preventDefault();
      useGoalEntry.setState({ chosen: stepThrough(suggestions, chosen, down ? 1 : -1) });
    }
  }

  return (
    <div className="goal-box">
      <textarea
        ref={box}
        rows={1}
        aria-label="Goal"
        aria-autocomplete="list"
        aria-controls={listed ? 'suggestions' : undefined}
        aria-activedescendant={listed && active >= 0 ? `suggestion-${active}` : undefined}
        aria-invalid={length > limit}
        placeholder="What should Farthing do?"
        spellCheck={false}
        value={text}
        onChange={(event) => useGoalEntry.setState({ typed: event.target.value, chosen: null })}
        onKeyDown={onKeyDown}
      />
      {length > limit && (
        <p className="bad small" role="alert">
          A goal can have {limit.toLocaleString()} characters, and this has {length.toLocaleString()}. Shorten it.
        </p>
      )}
      <div className="spread">
        <TargetPicker />
        <Segments
          label="How to run"
          value={mode}
          options={MODES}
          onChange={(mode) => useGoalEntry.setState({ mode })}
        />
      </div>
    </div>
  );
}

export function Suggestions({ suggestions }: { suggestions: Suggestion[] }) {
  const active = useGoalEntry((entry) => indexOf(suggestions, entry.chosen));
  const platform = useApp((state) => state.platform);
  return (
    <div className="suggestions" id="suggestions" role="listbox" aria-label="Suggestions">
      {suggestions.map((suggestion, index) => {
        const { icon: Icon, note } = KINDS[suggestion.kind];
        const { shortcut, state } = suggestion.match ?? {};
        return (
          <button
            key={`${suggestion.kind} ${suggestion.label} ${suggestion.goal}`}
            id={`suggestion-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => {
              useGoalEntry.setState({ chosen: suggestion });
              if (suggestion.kind === 'practice' || suggestion.match || index === active) submitDraft();
            }}
          >
            <Icon size={14} />
            <span className="clipped">{suggestion.label}</span>
            <span className="note">
              {[state, shortcut && keyLabel(shortcut, platform)].filter(Boolean).join(' · ') || note}
            </span>
          </button>
        );
      })}
    </div>
  );
}
