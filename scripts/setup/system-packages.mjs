import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { agrees, isRoot, onPath, outputOf, run, SetupError, say } from './shell.mjs';

/** @typedef {Record<string, () => boolean>} Packages Debian's name for each, and how to tell that it is there. */

/** @type {string | undefined} */
let libraries;

/** @param {string} name */
const program = (name) => () => onPath(name);
/** @param {string} name */
const library = (name) => () => {
  libraries ??= outputOf(onPath('ldconfig') ? 'ldconfig' : '/sbin/ldconfig', ['-p']) ?? '';
  return libraries.includes(name);
};
/** @param {string[]} paths */
const file =
  (...paths) =>
  () =>
    paths.some((path) => existsSync(path));
/** @param {string} name For a package that leaves nothing simple to look for. Other distributions are trusted. */
export const debian = (name) => () =>
  !onPath('dpkg-query') || outputOf('dpkg-query', ['-W', `-f=\${db:Status-Status}`, name]) === 'installed';
/** @param {string} code */
const language = (code) =>
  file(
    ...['tesseract-ocr/5/tessdata', 'tesseract-ocr/4.00/tessdata', 'tesseract/tessdata', 'tessdata'].map((folder) =>
      join('/usr/share', folder, `${code}.traineddata`),
    ),
  );

/** @type {Packages} */
export const TO_RUN = {
  'libgtk-3-0': library('libgtk-3.so.0'),
  libnss3: library('libnss3.so'),
  libgbm1: library('libgbm.so.1'),
  libasound2: library('libasound.so.2'),
  'at-spi2-core': file('/usr/share/dbus-1/services/org.a11y.Bus.service'),
  libtesseract5: library('libtesseract.so'),
  'tesseract-ocr-eng': language('eng'),
  'tesseract-ocr-chi-sim': language('chi_sim'),
  'tesseract-ocr-kor': language('kor'),
  'libglib2.0-bin': program('gio'),
};

/** @type {Packages} */
export const FOR_A_PRIVATE_DESKTOP = {
  xvfb: program('Xvfb'),
  dbus: program('dbus-daemon'),
  openbox: program('openbox'),
  'x11-utils': program('xprop'),
  trayer: program('trayer'),
  'fonts-dejavu-core': debian('fonts-dejavu-core'),
};

/** @type {Packages} The real programs that tests drive, and the tools that check them from outside. */
export const TO_TEST = {
  galculator: program('galculator'),
  mousepad: program('mousepad'),
  'gnome-text-editor': program('gnome-text-editor'),
  featherpad: program('featherpad'),
  pcmanfm: program('pcmanfm'),
  zenity: program('zenity'),
  xterm: program('xterm'),
  chromium: program('chromium'),
  'firefox-esr': program('firefox-esr'),
  vlc: program('vlc'),
  'libreoffice-calc': program('localc'),
  'libreoffice-writer': program('lowriter'),
  'libreoffice-impress': program('loimpress'),
  'libreoffice-gtk3': debian('libreoffice-gtk3'),
  fuse3: program('fusermount3'),
  bindfs: program('bindfs'),
  xdotool: program('xdotool'),
  xclip: program('xclip'),
  wmctrl: program('wmctrl'),
  'x11-xkb-utils': program('setxkbmap'),
  'x11-apps': program('xclock'),
  'x11-xserver-utils': program('xsetroot'),
  'xdg-utils': program('xdg-open'),
  imagemagick: program('import'),
  'tesseract-ocr': program('tesseract'),
  'python3-pyatspi': debian('python3-pyatspi'),
  'gir1.2-gtk-3.0': debian('gir1.2-gtk-3.0'),
  ...Object.fromEntries(
    [
      'libgail-common',
      'libnotify4',
      'libatk-adaptor',
      'adwaita-icon-theme',
      'librsvg2-common',
      'gsettings-desktop-schemas',
      'dconf-gsettings-backend',
      'fonts-inter',
      'fonts-noto-cjk',
      'fonts-noto-color-emoji',
    ].map((name) => [name, debian(name)]),
  ),
};

/**
 * Names what is missing, and installs it: at once as root, after asking otherwise.
 * @param {Packages} packages
 */
export async function installSystemPackages(packages) {
  const missing = Object.keys(packages).filter((name) => !packages[name]?.());
  if (missing.length === 0) return;
  const list = missing.join(' ');
  if (!onPath('apt-get')) {
    throw new SetupError(`Install your distribution's equivalents of these Debian packages, then try again: ${list}`);
  }
  say(`These system packages are needed: ${list}`);
  if (!isRoot && !(onPath('sudo') && (await agrees('Install them with sudo apt-get?')))) {
    throw new SetupError(`Install them, then try again: sudo apt-get install --no-install-recommends ${list}`);
  }
  /** @param {string[]} args */
  const apt = (...args) =>
    run(isRoot ? 'env' : 'sudo', ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-o', 'Dpkg::Use-Pty=0', ...args]);
  apt('update');
  // Newer releases renamed some libraries for 64-bit time.
  const renamed = (/** @type {string} */ name) =>
    name.startsWith('lib') && outputOf('apt-cache', ['show', `${name}t64`]);
  apt('install', '--yes', '--no-install-recommends', ...missing.map((name) => (renamed(name) ? `${name}t64` : name)));
}
