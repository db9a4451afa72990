import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, BrowserWindow, type BrowserWindowConstructorOptions, nativeTheme, protocol, session } from 'electron';
import { packageRoot, resourcePath } from '../host/paths.ts';
import { PAGE_ORIGIN } from './ipc.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const BUILT_FILE = /^\/(assets\/)?[\w-]+\.(html|js|css)$/;
/** A page that crashes as soon as it loads must not spin the processor. */
const RELOAD_AFTER_MS = 300;

/** Call before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: 'farthing', privileges: { standard: true, secure: true } }]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

/** Serves the built pages and nothing else, and grants them nothing. */
export function servePages(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
  // The spelling checker would fetch its dictionaries from the network.
  session.defaultSession.setSpellCheckerLanguages([]);
  protocol.handle('farthing', async (request) => {
    const { pathname } = new URL(request.url);
    const file = join(packageRoot, 'out', 'renderer', pathname);
    const body = BUILT_FILE.test(pathname) ? await readFile(file, 'utf8').catch(() => null) : null;
    const headers = { 'content-type': `${TYPES[extname(pathname)]}; charset=utf-8`, 'content-security-policy': POLICY };
    return body === null ? new Response(null, { status: 404 }) : new Response(body, { headers });
  });
}

/** A hidden, sandboxed window on one of our pages, which comes back by itself after a crash. */
export function openPage(
  page: 'panel' | 'library' | 'practice',
  options: BrowserWindowConstructorOptions,
): BrowserWindow {
  const window = new BrowserWindow({
    show: false,
    icon: resourcePath('icons', 'idle-linux.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#252528' : '#f6f6f7',
    ...options,
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      // The practice window is a target like any other, and has no line to the app.
      preload: page === 'practice' ? undefined : join(packageRoot, 'out', 'preload', 'index.cjs'),
    },
  });
  window.removeMenu();
  const load = () => {
    // A load fails only when the window closes or crashes under it, and a crash is retried below.
    if (!window.isDestroyed()) window.loadURL(`${PAGE_ORIGIN}/${page}.html`).catch(() => {});
  };
  window.webContents.on('render-process-gone', () => setTimeout(load, RELOAD_AFTER_MS));
  load();
  return window;
}
