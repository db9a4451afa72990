/** Each task's right moves, model-labelled, from its instruction and what the harness can read of its page. */

export interface Episode {
  say: string;
  /** The instruction's quoted and bold parts, in order. */
  parts: string[];
  /** The text or value of each element that a CSS selector finds. */
  texts(selector: string): Promise<string[]>;
  /** The flights that the page drew for a flight task. */
  flights: { price: number; duration: number }[];
}

const SUBMIT = 'press Submit';

const after = (text: string, pattern: RegExp) => pattern.exec(text)?.[1] ?? '';
const isoDate = (american = '') => american.replace(/(\d+)\/(\d+)\/(\d+)/, '$3-$1-$2');

function bestFlight({ parts: [wish = ''], flights }: Episode): number | undefined {
  const measure = /cheap|expensive/.test(wish) ? 'price' : 'duration';
  return flights.toSorted((a, b) => a[measure] - b[measure]).at(/cheap|short/.test(wish) ? 0 : -1)?.price;
}

function checkboxes({ say }: Episode): string[] {
  const names = after(say, /^Select (.*) and click/).split(', ');
  return [...names.filter((name) => name !== 'nothing').map((name) => `set ${name} = on`), SUBMIT];
}

export const WAYS: Record<string, (episode: Episode) => string[] | Promise<string[]>> = {
  'book-flight-nodelay': (episode) => [
    `select From = ${episode.parts[1]}`,
    `select To = ${episode.parts[2]}`,
    `set ~Departure Date = ${isoDate(episode.parts[3])} | type ~Departure Date = ${episode.parts[3]} | press * #textfield ^3`,
    'press Search',
    `press Book flight for $${bestFlight(episode)}`,
    `?press ~${episode.parts[1]} | press ~${episode.parts[2]} | press Prev | press ${Number(episode.parts[3]?.slice(3, 5))}`,
  ],
  'buy-ticket': (episode) => [`press Book for $${bestFlight(episode)}`],
  'choose-list': ({ say }) => [`select * #combobox = ${after(say, /^Select (.*) from the list/)}`, SUBMIT],
  'click-button': ({ parts }) => [`press ${parts[0]} #button`],
  'click-checkboxes': checkboxes,
  'click-checkboxes-large': checkboxes,
  'click-collapsible': () => ['press ~Section #', SUBMIT],
  'click-dialog': () => ['press Close #button'],
  'click-link': ({ parts }) => [`press ${parts[0]}`],
  'click-menu-2': ({ say, parts }) => {
    const label = parts[1] ?? after(say, /with the (.*) icon/);
    const item = parts[1] ? `press ${label}` : `press ~${label}`;
    const nested = /^(Prev|Stop|Play|Next|seek.*)$/i.test(label);
    return ['press Menu #button', ...(nested ? ['press Playback | hover Playback'] : []), item];
  },
  'click-tab': ({ say }) => [`press ${after(say, /(Tab #\d)/)}`],
  'click-test': () => ['press Click Me!'],
  'copy-paste': async ({ texts }) => [`type * #textfield = ${(await texts('#area textarea'))[0]}`, SUBMIT],
  'drag-items': async ({ say, texts }) => {
    const names = await texts('#sortable li');
    const from = names.findIndex((name) => say.startsWith(`Drag ${name} `));
    const places = { top: 0, bottom: names.length - 1, down: from + 1, up: from - 1 };
    const word = after(say, / (top|bottom|down|up)\b/) as keyof typeof places;
    return [`drag ${names[from]} = ${names[places[word] ?? Number(after(say, /(\d)/)) - 1]}`];
  },
  'email-inbox-delete': ({ parts }) => [`press ~trash @ ${parts[0]}`, `?press ${parts[0]}`],
  'email-inbox-forward': ({ parts: [from, to] }) => [
    `press ~${from}`,
    'press Forward',
    `type to = ${to}`,
    'press ~send',
  ],
  'email-inbox-reply': ({ parts: [from, text] }) => [
    `press ~${from}`,
    'press Reply',
    `type * #textarea = ${text}`,
    'press ~send',
  ],
  'enter-date': ({ parts }) => [`set * #date = ${isoDate(parts[0])}`, SUBMIT],
  'enter-text': ({ parts }) => [`type * #textfield = ${parts[0]}`, SUBMIT],
  'enter-text-2': ({ say, parts: [text = ''] }) => [
    `type * #textfield = ${say.includes('upper case') ? text.toUpperCase() : text.toLowerCase()}`,
    SUBMIT,
  ],
  'focus-text': () => ['press * #textfield'],
  'form-sequence': ({ say }) => [
    `set * #slider = ${after(say, /^Select (\S+)/)}`,
    `set * #checkbox ^${after(say, /the (\d)\w\w checkbox/)} = on`,
    SUBMIT,
  ],
  'multi-layouts': ({ parts: [genre, director, year] }) => [
    `type ~Genre #textfield = ${genre}`,
    `type ~Director #textfield = ${director}`,
    `type ~Year #textfield = ${year} | type ~Date #textfield = ${year}`,
    'press Submit | press Search | press Go!',
  ],
  'navigate-tree': async ({ parts, texts }) => [
    `press ${parts[0]}`,
    ...(await texts('.folder')).map((folder) => `?press ${folder}`),
  ],
  'read-table': async ({ parts: [key = ''], texts }) => {
    const cells = await texts('#tab td');
    return [`type * #textfield = ${cells[cells.indexOf(key) + 1]}`, SUBMIT];
  },
  'scroll-text-2': ({ say }) => [`scroll * #textarea = ${after(say, /(top|bottom)/)}`, SUBMIT],
  'sign-agreement': ({ parts: [name, button] }) =>
    name ? ['scroll * #textarea = bottom', `type * #textfield = ${name}`, `press ${button}`] : ['press Cancel'],
  'social-media': ({ parts: [user, action = ''] }) =>
    /^(Reply|Retweet|Like)$/.test(action)
      ? [`press ~${action} @ ${user}`]
      : [`press ~more @ ${user}`, `press ~${action}`],
  'social-media-all': async ({ parts: [action, user], texts }) => [
    ...(await texts('.username')).filter((name) => name === user).map(() => `press ~${action} @ ${user}`),
    SUBMIT,
  ],
  'use-slider': ({ say }) => [`set * #slider = ${after(say, /^Select (\S+)/)}`, SUBMIT],
};
