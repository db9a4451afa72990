/** What a Mac needs before Farthing can be built on it, and the remedy for each lack. */
import { OLDEST_MACOS, oldestRust } from './helper.mjs';

const OLDEST_NODE = '20.19';
export const INSTALL_RUST = "curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y";

/**
 * @typedef {object} Machine Each is null where the program that tells it is missing.
 * @property {string | null} macos
 * @property {string} node
 * @property {string | null} developerFolder
 * @property {string | null} rust
 * @property {boolean} rustup
 *
 * @typedef {{ message: string, offer?: { question: string, command: string } }} Lack
 */

/**
 * Compares the first dotted number in `text` with `least`.
 * @param {string | null} text
 * @param {string} least
 */
export function atLeast(text, least) {
  const version = text?.match(/\d+(\.\d+)*/)?.[0];
  return version !== undefined && version.localeCompare(least, 'en', { numeric: true }) >= 0;
}

/**
 * @param {Machine} machine
 * @returns {Lack[]}
 */
export function lacks({ macos, node, developerFolder, rust, rustup }) {
  /** @type {Lack[]} */
  const found = [];
  if (!atLeast(macos, `${OLDEST_MACOS}`)) {
    const message = `Farthing needs macOS ${OLDEST_MACOS} or later: update in System Settings > General > Software Update.`;
    found.push({ message });
  }
  if (!atLeast(node, OLDEST_NODE)) {
    found.push({ message: `Node ${node} is too old: install ${OLDEST_NODE} or later from https://nodejs.org.` });
  }
  if (!developerFolder) {
    found.push({ message: "Xcode's command line tools are missing: run `xcode-select --install`, then try again." });
  }
  if (atLeast(rust, oldestRust)) return found;
  const needs = `Farthing's helper needs Rust ${oldestRust} or later`;
  if (rustup) {
    const command = 'rustup update stable && rustup default stable';
    found.push({
      message: `${needs}: run \`${command}\`.`,
      offer: { question: `${needs}. Make the newest stable Rust your default?`, command },
    });
  } else if (rust) {
    found.push({ message: `${needs}: update it the way it was installed, such as \`brew upgrade rust\`.` });
  } else {
    found.push({
      message: `${needs}: run \`${INSTALL_RUST}\`.`,
      offer: { question: `${needs}. Install it from https://rustup.rs into your home folder?`, command: INSTALL_RUST },
    });
  }
  return found;
}
