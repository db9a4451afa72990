import { faultOf, messageOf } from '../errors.ts';
import { checksInWords } from '../plan/in-words.ts';
import type { ModelCall, PastStep } from '../planners/decision.ts';
import type { Settings } from '../settings.ts';
import { Control, Ending } from './control.ts';
import type { Course } from './course.ts';
import type { EndEvent, Run, RunEvent, RunRequest } from './events.ts';
import { Loop, type LoopParts } from './loop.ts';
import { type Recorder, RUN_FORMAT, type RunHeader } from './record.ts';
import { costOf } from './step-event.ts';
import { type UserWatch, type UserWatchOptions, watchUser } from './user-watch.ts';

const MOST_EVIDENCE = 6;

export interface FinishedRun {
  header: RunHeader;
  end: EndEvent;
  history: PastStep[];
  course: Course | undefined;
  steered: boolean;
}

export interface RunParts
  extends Pick<LoopParts, 'perceiver' | 'actor' | 'secrets' | 'decider' | 'clock' | 'screenKey' | 'files'>,
    Pick<UserWatchOptions, 'desktop' | 'isOurs' | 'ownsInput'> {
  settings: Settings;
  /** What else the decider was given, for the record. */
  aids?: Pick<RunHeader, 'routines' | 'models' | 'wrong' | 'undo'>;
  /** The part of the goal that may name the app to start in; all of it by default. */
  opening?: string;
  /** Every model call so far, the one in flight included. */
  sent?: readonly ModelCall[];
  locale: string;
  timeZone: string;
  record(header: RunHeader): Promise<Recorder>;
  /** Called once the desktop is let go of and before the end is told, so that the next run can start at once. */
  release(finished: FinishedRun): Promise<void>;
}

function endingOf(error: unknown): Pick<EndEvent, 'outcome' | 'reason' | 'notReady'> {
  if (error instanceof Ending) return { outcome: error.outcome, reason: error.message.trim() };
  const fault = faultOf(error);
  return { outcome: 'error', reason: fault.message, notReady: fault.kind === 'not-ready' || undefined };
}

function findingsOf(outcome: EndEvent['outcome'], course: Course | undefined): Pick<EndEvent, 'undo' | 'evidence'> {
  const { undoing, plan } = course?.planned ?? {};
  if (undoing) return { undo: { undone: undoing.undone, left: undoing.left } };
  if (!course || (outcome !== 'done' && outcome !== 'unverified')) return {};
  const checks = (plan?.expect ?? []).map((check) => checksInWords([check]));
  return { evidence: [...course.evidence.slice(-MOST_EVIDENCE), ...checks] };
}

/** Rejects with a `Fault` when there is no target to start on. After that, every failure is an end event. */
export async function startRun(parts: RunParts, masked: RunRequest, listener: (event: RunEvent) => void): Promise<Run> {
  const { perceiver, desktop, clock, settings } = parts;
  const { goal, ...options } = masked;
  let watch: UserWatch | undefined;
  const emit = (event: RunEvent) => {
    if (event.type === 'answered' || event.type === 'resumed') watch?.answered();
    listener(event);
  };
  const control = new Control(emit);

  const opens = options.plan?.steps?.flatMap((step) =>
    step.do === 'open' && typeof step.value === 'string' ? step.value : [],
  );
  const target = await perceiver.attach(
    { app: options.app, window: options.window, goal: parts.opening ?? goal, ...(opens && { opens }) },
    control,
  );
  const header: RunHeader = {
    format: RUN_FORMAT,
    goal,
    request: options,
    app: target?.app ?? '',
    startedAt: Math.round(clock.now()),
    floor: options.minConfidence ?? settings.floor,
    platform: desktop.platform,
    locale: parts.locale,
    timeZone: parts.timeZone,
    decider: parts.decider.fingerprint,
    ...parts.aids,
  };
  const recorder = await parts.record(header);
  const loop = new Loop({
    ...parts,
    recorder,
    control,
    emit,
    header,
    request: { ...options, goal },
    maxSteps: options.maxSteps ?? settings.maxSteps,
    keepPictures: settings.keepPictures,
  });

  async function work(): Promise<Omit<NonNullable<RunHeader['end']>, 'steps' | 'usd'>> {
    try {
      emit({ type: 'start', goal, app: header.app, floor: header.floor, run: recorder.folder });
      if (options.mode !== 'preview') {
        watch = await watchUser({ ...parts, control, attended: options.attended === true });
      }
      return await loop.run();
    } catch (error) {
      // What stopped the run comes before whatever broke because it stopped.
      return { ...endingOf(control.signal.aborted ? control.signal.reason : error), answer: null };
    }
  }

  async function finish(): Promise<EndEvent> {
    // Lets the caller take hold of the run before its first event.
    await clock.sleep(0);
    const ending = await work();
    const cutShort = (parts.sent ?? []).filter((call) => !loop.calls.has(call));
    const report = (error: unknown) => control.notice(messageOf(error));
    const left = await loop.left().catch(report);
    const result = {
      ...ending,
      ...findingsOf(ending.outcome, loop.course),
      steps: loop.history.length,
      usd: costOf({ calls: [...loop.calls, ...cutShort] }),
    };
    const recorded = cutShort.length > 0 ? { ...result, calls: cutShort } : result;
    control.end(new Ending('aborted', 'The run has ended.'));
    const end: EndEvent = { type: 'end', ...result, run: recorder.folder };
    await Promise.all([watch?.stop(), recorder.finish(recorded, left ?? undefined).catch(report)]);
    await parts
      .release({ header, end, history: loop.history, course: loop.course, steered: loop.steered })
      .catch(report);
    emit(end);
    return end;
  }

  return { send: (command) => control.send(command), ended: finish() };
}
