import { HelperError, type Params, type Point, type Result } from '../../protocol.ts';
import { DBusError, NO_REPLY } from '../dbus/connection.ts';
import type { Call } from '../server.ts';
import { type Reopening, within } from '../waiting.ts';
import type { XWindow } from '../x11/windows.ts';
import { type App, isAppFailure, otherwise } from './app.ts';
import type { Bus, Element } from './bus.ts';
import * as calls from './calls.ts';
import { focusedElement } from './focus.ts';
import { elementAt } from './hit-test.ts';
import { namedActionAt } from './named-actions.ts';
import { currentPlace, UNPLACED } from './place.ts';
import { locate } from './roots.ts';
import { has } from './vocabulary.ts';
import { type Start, startsOf, type WalkOptions, walk } from './walk.ts';

/** An app that has said nothing for this long, or for the read's whole budget if that is longer, is frozen. */
const FROZEN_MS = 3000;
/** The part of a request's time that is kept for sending what was read. */
const REPLY_SHARE = 0.1;

const frozen = () => new HelperError('timeout', 'The app does not answer.');
const gone = () => new HelperError('gone', 'The element no longer exists.');

function budgeted(params: Params<'tree'> | Params<'nodes'>, deep: boolean, { signal, deadline }: Call): WalkOptions {
  const budgetMs = Math.min(params.budgetMs, (deadline - performance.now()) * (1 - REPLY_SHARE));
  const { scope, maxNodes, sought, known } = params;
  return { scope, maxNodes, sought, known, budgetMs, deep, signal };
}

/** Told whose tree a window has, before that tree is read. */
type Found = (window: number, bus: Bus, app: App) => Promise<void>;

/** The protocol's reads of the tree. */
export class Accessibility {
  readonly #bus: Reopening<Bus>;
  readonly #found: Found;

  constructor(bus: Reopening<Bus>, found: Found) {
    this.#found = found;
    this.#bus = bus;
  }

  async tree(window: XWindow, windows: XWindow[], params: Params<'tree'>, call: Call): Promise<Result<'tree'>> {
    return this.#named(async (bus) => {
      const located = await within(Math.max(params.budgetMs, FROZEN_MS), locate(bus, window, windows));
      if (located === undefined) throw frozen();
      if (!located) return { nodes: [], roots: [], truncated: false };
      await this.#found(window.id, bus, located.app);
      const { nodes, truncated } = await walk(located.app, startsOf(located), budgeted(params, true, call));
      return { nodes, truncated, roots: nodes.filter((node) => node.parent === null).map((node) => node.handle) };
    });
  }

  nodes(params: Params<'nodes'>, call: Call): Promise<Result<'nodes'>> {
    return this.#named(async (bus) => {
      const result: Result<'nodes'> = { nodes: [], gone: [], truncated: false };
      const byApp = new Map<App, Set<string>>();
      const elements = await Promise.all(params.handles.map((handle) => bus.element(handle)));
      for (const [index, handle] of params.handles.entries()) {
        const element = elements[index];
        if (element) byApp.set(element.app, (byApp.get(element.app) ?? new Set<string>()).add(element.path));
        else result.gone.push(handle);
      }
      for (const [app, paths] of byApp) {
        try {
          const starts = await within(Math.max(params.budgetMs, FROZEN_MS), this.#starts(app, [...paths]));
          if (!starts) throw frozen();
          const options = { ...budgeted(params, params.deep, call), maxNodes: params.maxNodes - result.nodes.length };
          const read = await walk(app, starts, options);
          result.nodes = result.nodes.concat(read.nodes);
          result.gone = result.gone.concat(read.gone);
          result.truncated ||= read.truncated;
        } catch (error) {
          if (!(error instanceof DBusError) || error.kind === NO_REPLY || this.#bus.current !== bus) throw error;
          result.gone = result.gone.concat([...paths].map((path) => app.handle(path)));
        }
      }
      return result;
    });
  }

  /** Runs `work` on an element that still exists. */
  on<T>(handle: string, call: Call, work: (element: Element) => Promise<T>): Promise<T> {
    return this.#named(async (bus) => {
      const element = await bus.element(handle);
      if (!element) throw gone();
      await element.app.ready();
      const real = namedActionAt(element.path)?.window ?? element.path;
      if (has(await element.app.call(real, calls.GetState), 'defunct')) throw gone();
      call.signal.throwIfAborted();
      return work(element);
    });
  }

  async release(handles: string[]): Promise<void> {
    for (const handle of handles) this.#bus.current?.release(handle);
  }

  async leave(): Promise<void> {
    await this.#bus.current?.leave();
  }

  hitTest(window: XWindow, windows: XWindow[], point: Point): Promise<string | null> {
    return this.#named(async (bus) => {
      const located = await locate(bus, window, windows);
      return located && elementAt(located, point);
    });
  }

  /** The element that has the focus in a window. */
  focused(window: XWindow, windows: XWindow[], { signal }: Call): Promise<string | null> {
    return this.#named(async (bus) => {
      const located = await locate(bus, window, windows);
      return located && focusedElement(located, signal);
    });
  }

  async #starts(app: App, paths: string[]): Promise<Start[]> {
    await app.ready();
    return Promise.all(
      paths.map(async (path) => ({
        path,
        place: namedActionAt(path) ? UNPLACED : await currentPlace(app, path).catch(otherwise(UNPLACED)),
      })),
    );
  }

  /** Gives D-Bus failures the protocol's names. */
  async #named<T>(work: (bus: Bus) => Promise<T>): Promise<T> {
    const bus = await this.#bus.get();
    try {
      return await work(bus);
    } catch (error) {
      if (!(error instanceof DBusError)) throw error;
      if (!(await bus.apps().catch(() => null)))
        throw new HelperError('no-accessibility', 'The accessibility bus went away.');
      if (error.kind === NO_REPLY) throw frozen();
      if (isAppFailure(error)) throw new HelperError('gone', 'The app has ended.');
      throw /Unknown(Object|Method|Interface)$/.test(error.kind) ? gone() : error;
    }
  }
}
