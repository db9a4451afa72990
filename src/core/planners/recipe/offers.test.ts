import { describe, expect, test } from 'vitest';
import { loadLabelled } from '../../../../bench/eval/corpus/load.ts';
import { BARE, FILES, offered, page, windowOf } from './machine.fixture.ts';

const cases = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split('=>').map((part) => part.trim()));
const EDITOR = windowOf('Mousepad', ['menuitem:Save', 'textarea:Document']);
const MOVED = 'files.move file=~/Documents/report.txt folder=~/Documents/Archive';

describe('with the file manager in front', () => {
  test.each(
    cases(`
    move report.txt to Archive => ${MOVED}
    Could you put the report file into the archive folder, please? => ${MOVED}
    drag "report.txt" onto Archive => ${MOVED}
    move the selected file to Archive => ${MOVED}
    in the file manager, move report.txt to Archive => ${MOVED}
    move report.txt and notes.txt to Archive => ${MOVED}; ${MOVED.replace('report', 'notes')}
    move tax 2025.pdf to Old stuff => files.move file=~/Documents/tax 2025.pdf folder=~/Documents/Old stuff
    move photo.jpg from Downloads to my desktop => files.move file=~/Downloads/photo.jpg folder=~/Desktop
    make a copy of report.txt in Pictures => files.copy file=~/Documents/report.txt folder=~/Pictures
    copy the Archive folder to the desktop => files.copy-folder file=~/Documents/Archive folder=~/Desktop
    duplicate report.txt as report-2.txt => files.copy-as file=~/Documents/report.txt name=report-2.txt
    copy report.txt to backup.txt => files.copy-as file=~/Documents/report.txt name=backup.txt
    rename Отчёт.odt to 報告.odt => files.rename file=~/Documents/Отчёт.odt name=報告.odt
    rename report to summary => files.rename file=~/Documents/report.txt name=summary.txt
    change the name of notes.txt to "a and b in c.txt" => files.rename file=~/Documents/notes.txt name=a and b in c.txt
    make a new folder called Tax 2025 => files.new-folder name=Tax 2025 folder=~/Documents
    new folder "Old in new" here => files.new-folder name=Old in new folder=~/Documents
    create a directory named Bills inside Archive => files.new-folder name=Bills folder=~/Documents/Archive
    create an Invoices folder => files.new-folder name=Invoices folder=~/Documents
    create folders Red and Blue => files.new-folder name=Red folder=~/Documents; files.new-folder name=Blue folder=~/Documents
    throw notes.txt in the bin => files.trash file=~/Documents/notes.txt
    delete report.txt => files.trash file=~/Documents/report.txt
    delete photo.jpg =>
    delete plan =>
    delete the second row =>
    delete downloads =>
    permanently delete report.txt =>
    delete report.txt permanently =>
    create a new folder =>
    create a folder with that name =>
    create a folder for my taxes =>
    create a folder called Bills in Nowhere =>
    rename report.txt to a/b.txt =>
    open Archive =>
    select report.txt =>`),
  )('%s', async (goal, expected) => expect(await offered(goal, FILES)).toBe(expected));

  test('a folder that cannot be told gives no offer for a relative name', async () => {
    expect(await offered('delete report.txt', windowOf('Thunar', [], { window: 'Somewhere' }))).toBe('');
  });

  test('a title that names a usual folder counts only when the window shows what is in it', async () => {
    const titled = (...items) => windowOf('Thunar', items, { window: 'Downloads - Thunar' });
    expect(await offered('delete notes.txt', titled('listitem:notes.txt', 'listitem:photo.jpg'))).toBe(
      'files.trash file=~/Downloads/notes.txt',
    );
    expect(await offered('delete notes.txt', titled('listitem:notes.txt', 'listitem:other.txt'))).toBe('');
  });
});

describe('on an empty desktop', () => {
  test.each(
    cases(`
    move photo.jpg to Pictures => files.move file=~/Downloads/photo.jpg folder=~/Pictures
    trash notes.txt =>
    trash notes.txt in Downloads => files.trash file=~/Downloads/notes.txt
    rename the playlist to Party =>
    show report.txt in the file manager => files.reveal file=~/Documents/report.txt
    open my downloads folder => files.open-folder folder=~/Downloads
    make a folder called Bills => files.new-folder name=Bills folder=~/Desktop
    pause => player.pause instance=vlc
    skip this song => player.next instance=vlc
    what's playing? => player.now-playing instance=vlc
    set the volume to 40% => player.volume level=40 instance=vlc
    set the volume to 400% =>
    pause Rhythmbox =>
    turn dark mode off => desktop.dark-mode state=off
    switch to light mode => desktop.dark-mode state=off
    enable do not disturb => desktop.do-not-disturb state=on
    launch gimp => open GIMP
    go to Hacker News => open https://news.ycombinator.com/
    open the pod bay doors =>`),
  )('%s', async (goal, expected) => expect(await offered(goal, BARE)).toBe(expected));
});

describe("with another app's window in front", () => {
  test.each([
    ['move photo.jpg to Pictures', EDITOR, 'files.move file=~/Downloads/photo.jpg folder=~/Pictures'],
    ['delete draft', EDITOR, ''],
    ['create a folder called Bills', EDITOR, ''],
    ['turn on dark mode', EDITOR, 'desktop.dark-mode state=on'],
    ['turn on dark mode', windowOf('Mousepad', ['menuitem:Dark theme']), ''],
    ['turn on dark mode', { ...EDITOR, reach: 'view' }, ''],
    ['turn on dark mode', page(), ''],
    ['switch the desktop to dark mode', page(), 'desktop.dark-mode state=on'],
    ['delete photo.jpg', page(), ''],
    ['move photo.jpg to Pictures', page('row:photo.jpg'), ''],
    ['trash ~/Downloads/photo.jpg', page('row:photo.jpg'), 'files.trash file=~/Downloads/photo.jpg'],
    ['play', page(), ''],
    ['pause the music', page('button:Pause'), ''],
    ['pause the player', page('button:Pause'), ''],
    ['pause the music', page('link:News'), 'player.pause instance=vlc'],
    ['pause the music in VLC', page('button:Pause'), 'player.pause instance=vlc'],
    ['open GitHub', page('link:GitHub'), ''],
    ['open GitHub', page('link:News'), 'open https://github.com/'],
    ['open the calendar', page('link:News'), ''],
  ])('%s (%#)', async (goal, screen, expected) => expect(await offered(goal, screen)).toBe(expected));

  test('no goal that was written for a recorded page or program is taken from it', async () => {
    const taken = [];
    for (const { goal, all, family } of loadLabelled()) {
      for (const platform of /^(?:pcmanfm|vlc)/.test(family) ? [] : ['linux', 'darwin']) {
        const offer = await offered(goal, all, { platform });
        if (offer) taken.push(`${family}: ${goal} => ${offer}`);
      }
    }
    expect(taken).toEqual([]);
  });

  test('of several players the one that plays is meant, and otherwise the user is told to name one', async () => {
    const two = (active) => ({
      instances: async () => [
        { name: 'mpv', pid: 1, active },
        { name: 'vlc', pid: 2, active: false },
      ],
    });
    const notices = [];
    expect(await offered('next track', BARE, { machine: two(true) })).toBe('player.next instance=mpv');
    expect(await offered('next track in vlc', BARE, { machine: two(true) })).toBe('player.next instance=vlc');
    expect(await offered('next track', BARE, { machine: two(false), notice: (text) => notices.push(text) })).toBe('');
    expect(notices).toEqual([expect.stringMatching(/^Several players/)]);
  });
});

describe('on a Mac', () => {
  const TEXT = windowOf('TextEdit', [], {}, 'com.apple.TextEdit');
  const onMac = (goal, screen = TEXT, more = {}) => offered(goal, screen, { platform: 'darwin', ...more });

  test.each(
    cases(`
    remind me to call Bob tomorrow at 3pm => reminders.new title=call Bob when=2027-01-16T15:00
    remind me tomorrow to water the plants => reminders.new title=water the plants when=2027-01-16T09:00
    add oat milk to OmniFocus => omnifocus.new title=oat milk
    make a note called Ideas saying buy a kite => notes.new title=Ideas body=buy a kite
    add Dentist to my calendar on 20 January at 10:30 => calendar.new-event title=Dentist when=2027-01-20T10:30
    draft an email to ann@site.example about lunch => mail.draft recipient=ann@site.example subject=lunch
    email ann@site.example saying "running late" => mail.send recipient=ann@site.example body=running late
    skip this song in Spotify => spotify.next
    pause the music => music.pause
    set the volume to 30 => sound.volume level=30
    what is the current URL in Chrome => chrome.url
    list my tabs in Safari => safari.tabs
    put 42 in cell b2 in Numbers => numbers.set-cell cell=B2 value=42
    create a new Keynote presentation => keynote.new
    run "make test" in iTerm => iterm.run command=make test
    open report.txt in BBEdit => bbedit.open file=~/Documents/report.txt
    reveal report.txt in Finder => finder.reveal file=~/Documents/report.txt`),
  )('%s', async (goal, expected) => expect(await onMac(goal)).toBe(expected));

  test("an export takes its name from the document's window", async () => {
    const pages = windowOf('Pages', [], { window: 'Letter.pages' }, 'com.apple.Pages');
    expect(await onMac('export this as a PDF', pages)).toBe('pages.export name=Letter.pdf folder=~/Desktop');
  });

  test('the player that is playing comes before the priority list', async () => {
    const machine = { read: async ({ id }) => String(id === 'spotify') };
    expect(await onMac('pause the music', TEXT, { machine })).toBe('spotify.pause');
  });

  test('denied consent gives no offer, and says how to grant it', async () => {
    const notices = [];
    const machine = { probe: async () => ({ installed: true, running: true, scriptable: true, consent: 'denied' }) };
    expect(await onMac('remind me to stretch', TEXT, { machine, notice: (text) => notices.push(text) })).toBe('');
    expect(notices).toEqual([expect.stringMatching(/Reminders.*Privacy & Security > Automation/)]);
  });

  test("an app with no recipe is offered its dictionary's harmless commands", async () => {
    const machine = { commandsOf: async () => [{ name: 'next track', code: 'DoppNext' }] };
    const player = windowOf('Doppler', [], {}, 'org.example.doppler');
    expect(await onMac('next track', player, { machine })).toBe(
      'dictionary app=org.example.doppler command=next track',
    );
    expect(await onMac('rewind', player, { machine })).toBe('');
  });
});
