import { app, Menu, type MenuItemConstructorOptions, nativeImage, Tray } from 'electron';
import { resourcePath } from '../host/paths.ts';
import type { Place } from '../preload/channels.ts';
import { type Status, statusOf } from '../preload/live-run.ts';
import type { Farthing } from './farthing.ts';

const TIPS: Record<Status, string> = {
  idle: 'Farthing',
  working: 'Farthing is working',
  'needs-you': 'Farthing needs you',
  failed: 'Farthing stopped short of its goal',
};

function iconOf(status: Status) {
  // macOS tints a file whose name ends in `Template`, and finds its `@2x` twin by itself.
  const name = process.platform === 'darwin' ? `${status}Template.png` : `${status}-linux.png`;
  return nativeImage.createFromPath(resourcePath('icons', name));
}

function menuOf(farthing: Farthing): Menu {
  const { state, runs, library, practice } = farthing;
  const { settings, targets } = state.now;
  const front = targets[0]?.app;
  const page = (label: string, page: Place['page']) => ({ label, click: () => library.open({ page }) });
  const items: MenuItemConstructorOptions[] = [
    {
      label: 'Open Farthing',
      accelerator: settings.hotkey,
      registerAccelerator: false,
      click: () => farthing.openPanel(),
    },
    { label: 'Stop the Run', enabled: runs.active, click: () => runs.send({ type: 'stop' }) },
    { type: 'separator' },
    page('History', 'history'),
    page('Routines', 'routines'),
    page('What Do You See?', 'sight'),
    { label: 'Practice Window', click: () => void practice.open() },
    { type: 'separator' },
    {
      label: `Ignore ${front?.replaceAll('&', '&&')}`,
      visible: front !== undefined && front !== app.name,
      click: () =>
        farthing.inBackground('ignore', farthing.updateSettings({ ignoredApps: [...settings.ignoredApps, front] })),
    },
    page('Settings…', 'settings'),
    { label: 'Quit Farthing', click: () => app.quit() },
  ];
  return Menu.buildFromTemplate(items);
}

export function createTray(farthing: Farthing): Tray {
  const { state, panel } = farthing;
  const tray = new Tray(iconOf('idle'));
  tray.setIgnoreDoubleClickEvents(true);
  tray.on('click', () => {
    if (panel.visible && !farthing.lessons.isRecording) panel.hide();
    else if (!panel.justDismissed) farthing.openPanel();
  });
  tray.on('right-click', () => void farthing.refreshTargets().then(() => tray.popUpContextMenu(menuOf(farthing))));

  let shown = '';
  state.subscribe(() => {
    const { run, agentAsk, permissions, targets, settings, lesson } = state.now;
    const blocked = permissions?.some(({ required, status }) => required && status !== 'granted');
    const status = agentAsk || blocked || lesson ? 'needs-you' : statusOf(run);
    const showing = JSON.stringify([
      status,
      lesson?.at,
      run?.end === null,
      targets[0]?.app,
      settings.hotkey,
      settings.ignoredApps,
    ]);
    if (showing === shown) return;
    shown = showing;
    tray.setImage(iconOf(status));
    tray.setToolTip(lesson?.at === 'recording' ? 'Farthing is recording what you do' : TIPS[status]);
    // Linux tells of no right click, and wants the menu beforehand. On macOS that would take over the left click.
    if (process.platform === 'linux') tray.setContextMenu(menuOf(farthing));
  });
  return tray;
}
