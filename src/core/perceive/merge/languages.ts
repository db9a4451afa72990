const SCRIPTS: [RegExp, string][] = [
  [/\p{Script=Hangul}/u, 'ko'],
  [/[\p{Script=Hiragana}\p{Script=Katakana}]/u, 'ja'],
  [/\p{Script=Cyrillic}/u, 'ru'],
  [/\p{Script=Greek}{2}/u, 'el'],
  [/\p{Script=Arabic}/u, 'ar'],
  [/\p{Script=Thai}/u, 'th'],
];

/** The languages for OCR to expect: those that the goal's scripts call for, then the user's. */
export function ocrLanguages(goal: string, configured: string[]): string[] {
  const called = SCRIPTS.filter(([script]) => script.test(goal)).map(([, language]) => language);
  // Japanese is written with Chinese characters too, and a user's own kind of Chinese comes before our guess.
  const covered = [...called, ...configured].some((language) => /^(ja|zh)\b/.test(language));
  if (/\p{Script=Han}/u.test(goal) && !covered) called.push('zh-Hans');
  return [...new Set([...called, ...(configured.length > 0 ? configured : ['en'])])];
}
