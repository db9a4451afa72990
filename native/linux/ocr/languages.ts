/** Tesseract's names for its language data, by BCP 47 tag. */
const DATA_NAMES: Record<string, string> = {
  en: 'eng',
  'zh-Hans': 'chi_sim',
  'zh-Hant': 'chi_tra',
  ko: 'kor',
  ja: 'jpn',
  ar: 'ara',
  cs: 'ces',
  da: 'dan',
  de: 'deu',
  el: 'ell',
  es: 'spa',
  fi: 'fin',
  fr: 'fra',
  he: 'heb',
  hi: 'hin',
  it: 'ita',
  nb: 'nor',
  nl: 'nld',
  pl: 'pol',
  pt: 'por',
  ru: 'rus',
  sv: 'swe',
  th: 'tha',
  tr: 'tur',
  uk: 'ukr',
  vi: 'vie',
};

/** Takes any spelling of a tag: `en-GB`, `zh`, `zh-TW`. Undefined for a language that is unknown or misspelled. */
export function dataNameOf(tag: string): string | undefined {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return DATA_NAMES[`${language}-${script}`] ?? DATA_NAMES[language];
  } catch {
    return undefined;
  }
}

export function tagsOf(dataNames: string[]): string[] {
  return Object.keys(DATA_NAMES).filter((tag) => dataNames.includes(DATA_NAMES[tag] ?? ''));
}

export function packageOf(dataName: string): string {
  return `tesseract-ocr-${dataName.replace('_', '-')}`;
}
