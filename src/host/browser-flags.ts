/** Chromium on a private desktop: a fresh profile, no first-run pages, no keyring and no traffic of its own. */
export function browserFlags(profile: string, accessible: boolean): string[] {
  return [
    `--user-data-dir=${profile}`,
    '--no-first-run',
    '--no-default-browser-check',
    '--password-store=basic',
    '--disable-gpu',
    '--disable-quic',
    '--disable-sync',
    '--disable-extensions',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-features=Translate,OptimizationHints,MediaRouter,AutofillServerCommunication',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    // Hides the bar that warns of these flags.
    '--test-type',
    ...(accessible ? ['--force-renderer-accessibility'] : []),
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}
