import { Eye, History, Info, Repeat, Settings } from 'lucide-react';
import type { PermissionCard } from '../../preload/state.ts';
import { tell } from '../bridge.ts';
import { percent } from '../format.ts';
import { Button, IconButton } from '../parts/controls.tsx';
import { FailureBanner, Notices } from '../parts/notices.tsx';
import { PermissionCards } from '../parts/permission-cards.tsx';
import { useApp } from '../store.ts';
import { EndedRun } from './ending.tsx';
import { ForeseenPlan, useTyping } from './foreseen.tsx';
import { GoalBox, MODES, Suggestions, submitDraft } from './goal-box.tsx';
import { suggestionsFor, targetOf, useGoalEntry } from './goal-entry.ts';
import { LessonView } from './lesson.tsx';
import { AgentPrompt } from './prompts.tsx';
import { ActiveRun, Totals } from './run-view.tsx';

function Onboarding({ cards, blocked }: { cards: PermissionCard[]; blocked: boolean }) {
  return (
    <>
      <div className="run-head">
        <h2 className="goal">Let Farthing see your desktop</h2>
        <p className="quiet">The screen is read here, on this computer.</p>
      </div>
      <PermissionCards cards={cards} />
      <div className="foot">
        <Button tone="link" onClick={() => tell('app:quit', {})}>
          Quit Farthing
        </Button>
        <span className="grow" />
        <Button disabled={blocked} onClick={() => useGoalEntry.setState({ showPermissions: false })}>
          {blocked ? 'Continue' : 'Continue without'}
        </Button>
      </div>
    </>
  );
}

function Composer({ lacking }: { lacking: PermissionCard | undefined }) {
  const { run, recent, routines, download, maxGoalLength, targets } = useApp();
  const entry = useGoalEntry();
  const { typed, chosen, mode, openings } = entry;
  const window = targetOf({ ...entry, chosen: null }, targets)?.id;
  const text = typed.length > maxGoalLength ? '' : typed.trim();
  const { matches, foreseen } = useTyping({ text, window, opening: openings });
  const suggestions = suggestionsFor(typed, { recent, routines }, matches);
  const writing = typed.trim() !== '' || chosen !== null;
  const ready = writing && [...(chosen?.goal ?? typed)].length <= maxGoalLength;
  const ended = !writing && run?.end;
  const listed = !ended && suggestions.length > 0;
  return (
    <>
      <GoalBox suggestions={suggestions} listed={listed} />
      {ended && <EndedRun run={run} end={ended} />}
      {foreseen && text && <ForeseenPlan {...foreseen} isStale={foreseen.text !== text || chosen !== null} />}
      {listed && <Suggestions suggestions={suggestions} />}
      {lacking && (
        <p className="footnote">
          <Info size={13} />
          <span>
            {lacking.title} is off, so only the accessibility tree is read.{' '}
            <Button tone="link" onClick={() => useGoalEntry.setState({ showPermissions: true })}>
              Set it up
            </Button>
          </span>
        </p>
      )}
      {download !== null && (
        <label className="footnote">
          <progress value={download} />
          Fetching the language model, {percent(download)}. You can start a goal now.
        </label>
      )}
      <div className="foot">
        <IconButton icon={History} label="History" onClick={() => tell('library:open', { page: 'history' })} />
        <IconButton icon={Repeat} label="Routines" onClick={() => tell('library:open', { page: 'routines' })} />
        <IconButton icon={Eye} label="What do you see?" onClick={() => tell('library:open', { page: 'sight' })} />
        <IconButton icon={Settings} label="Settings" onClick={() => tell('library:open', { page: 'settings' })} />
        <span className="grow" />
        {ready && !chosen && (
          <Button
            tone="link"
            title="Do it once yourself, and Farthing learns it"
            onClick={() => tell('lesson:start', { goal: typed, window: window ?? null })}
          >
            Show me
          </Button>
        )}
        {ended ? (
          <Totals totals={run.totals} />
        ) : (
          <Button tone={ready ? 'primary' : undefined} keys="Enter" disabled={!ready} onClick={submitDraft}>
            {MODES.find(({ value }) => value === mode)?.label}
          </Button>
        )}
      </div>
    </>
  );
}

function Body() {
  const { run, permissions, agentAsk, lesson } = useApp();
  const asked = useGoalEntry((entry) => entry.showPermissions);
  const lacking = permissions?.filter(({ status }) => status !== 'granted') ?? [];
  const blocked = lacking.some(({ required }) => required);
  if (run && !run.end) return <ActiveRun run={run} />;
  if (lesson) return <LessonView lesson={lesson} />;
  if (agentAsk) return <AgentPrompt key={agentAsk.id} {...agentAsk} />;
  if (permissions && (blocked || (asked && lacking.length > 0))) {
    return (
      <>
        {blocked && run?.end && run.end.outcome !== 'done' && (
          <EndedRun run={{ ...run, rows: [], ahead: [], notices: [] }} end={run.end} />
        )}
        <Onboarding cards={permissions} blocked={blocked} />
      </>
    );
  }
  return <Composer lacking={lacking[0]} />;
}

export function Panel() {
  return (
    <main className="panel">
      <h1 className="unseen">Farthing</h1>
      <Notices />
      <FailureBanner />
      <Body />
    </main>
  );
}
