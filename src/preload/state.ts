import type { Platform, WindowInfo } from '../../native/protocol.ts';
import type { SetUpStage } from '../core/planners/model/set-up.ts';
import type { RoutineInWords } from '../core/planners/routine/in-words.ts';
import type { Prompt } from '../core/run/events.ts';
import type { Settings } from '../core/settings.ts';
import type { LiveRun } from './live-run.ts';

export type WindowChoice = Pick<WindowInfo, 'id' | 'app' | 'appId' | 'title'>;

/** One thing that Farthing needs of the machine. */
export interface PermissionCard {
  id: 'accessibility' | 'screen' | 'ocr';
  title: string;
  why: string;
  without: string;
  /** Runs are refused until it is granted. */
  required: boolean;
  /** `dead`: ticked in System Settings, but not honoured. `relaunch`: granted, and in force after a relaunch. */
  status: 'granted' | 'missing' | 'dead' | 'relaunch';
  /** What the user has to do that no button can. */
  remedy: string | null;
  button: string | null;
  repairable: boolean;
}

export interface Notice {
  id: string;
  text: string;
  /** Where it can be put right. */
  remedy?: 'settings' | 'automation';
  /** It tells of no problem, and goes when the next goal starts. */
  isGood?: boolean;
}

export interface RoutineRow extends RoutineInWords {
  id: string;
  name: string | null;
  goal: string;
  app: string;
  /** How often it has met its goal. */
  successes: number;
  /** `unproved`: it is from before runs were verified. That and `imported` last until the user confirms it. */
  standing: 'learned' | 'shown' | 'unproved' | 'imported';
}

/** A job that the user is showing, or has just shown. */
export type Lesson =
  | { at: 'starting' }
  | { at: 'recording'; goal: string; steps: string[] }
  | ({ at: 'review'; gaps: string[] } & RoutineInWords);

/** Another program waits to be let in, or to make one move that needs the user's word. */
export type AgentAsk = { id: number; prompt: { kind: 'allow' } | Extract<Prompt, { kind: 'confirm' }> };

/** What the main process knows and every window shows. It never holds a key. */
export interface AppState {
  platform: Platform;
  settings: Settings;
  maxGoalLength: number;
  /** Null until the first check has answered. */
  permissions: PermissionCard[] | null;
  /** Front to back. */
  targets: WindowChoice[];
  /** Goals, newest first. */
  recent: string[];
  routines: RoutineRow[];
  notices: Notice[];
  agentAsk: AgentAsk | null;
  /** How much of the decider's model has been fetched, from 0 to 1, while that is going on. */
  download: number | null;
  /** How far setting up the writer has come. */
  setUp: SetUpStage;
  /** Rises whenever a run is added to the history or leaves it. */
  historyRevision: number;
  run: LiveRun | null;
  /** The goal whose run the user has called wrong, until another is started or it has been shown. */
  wrongGoal: string | null;
  lesson: Lesson | null;
}

export { STOP_HOTKEY } from '../core/settings.ts';
/** Held only while a run is paused. */
export const RESUME_HOTKEY = 'Alt+Shift+R';

export const PRACTICE_GOAL = 'Set the name to "Ada", choose Green tea, tick Add milk and press Save';
