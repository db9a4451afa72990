import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { anyMove, keeps, unlessMalformed } from '../../src/core/act/editor.fixture.ts';
import { progressOf } from '../../src/core/ports.ts';
import { tool, until } from '../harness/desktop.ts';
import { browseForThisFile, hears, on, reported, rig, site, xdotool } from './browser.ts';

browseForThisFile();

describe('typing', () => {
  on('/fields');

  it('replaces a value and commits it without submitting the form', async () => {
    expect(await rig.act('type', 'textfield:Name', 'Ada Lovelace')).toMatchObject({
      effect: 'changed',
      verified: true,
    });
    await hears('name', 'Ada Lovelace');
    expect(reported('submit')).toEqual([]);
    await rig.act('key', null, 'Return');
    await hears('submit', 'profile');
  });

  it('commits with Return where the field drops its text on losing the focus', async () => {
    expect(await rig.act('type', 'textfield:Budget', '25')).toMatchObject({ verified: true });
    await hears('budget', '25');
  });

  it('types symbols, Chinese and emoji on a German keyboard', async () => {
    await tool(rig.desktop, 'setxkbmap', 'de');
    const effect = await rig.act('type', 'textfield:Town', 'a && z@y 北京 🙂');
    await tool(rig.desktop, 'setxkbmap', 'us');
    expect(effect).toMatchObject({ verified: true });
    await hears('town', 'a && z@y 北京 🙂');
  });

  it('waits for a slow field, and types once', async () => {
    expect(await rig.act('type', 'textfield:Slow', 'one word at a time')).toMatchObject({ verified: true });
    await hears('slow', 'one word at a time');
  });

  it("accepts a field's own formatting", async () => {
    expect(await rig.act('type', 'textfield:Phone', '5551234')).toMatchObject({ verified: true });
    await hears('phone', '555-1234');
  });

  it('restores a field that reads back wrong', async () => {
    expect(await rig.act('type', 'textfield:Age', 'about 4')).toMatchObject({ effect: 'refused', refusal: 'failed' });
    expect((await rig.find('textfield:Age')).item.value).toBe('30');
  });

  it('holds the keys back when the focus jumps, and restores only its own field', async () => {
    expect(await rig.act('type', 'textfield:Jumpy', 'abcdefghijklmnop')).toMatchObject({
      effect: 'refused',
      refusal: 'focus',
    });
    await hears('jumpy', 'abcdefgh');
    expect((await rig.find('textfield:Jumpy')).item.value ?? '').toBe('');
    expect(reported('stray')).toEqual([]);
  });

  it('appends to a document, line breaks included', async () => {
    expect(await rig.act('type', 'textarea:Notes', ' Second.\nThird.')).toMatchObject({ verified: true });
    await hears('notes', 'First. Second.\nThird.');
  });

  it('leaves the clipboard as it was', async () => {
    await rig.act('type', 'textfield:Town', 'copied by the user');
    await xdotool('key', 'ctrl+a', 'ctrl+c');
    await rig.act('type', 'textfield:Name', 'Grace é');
    await rig.act('press', 'textfield:Pasted');
    await xdotool('key', 'ctrl+v', 'Tab');
    await hears('pasted', 'copied by the user');
  });

  it('stops mid-word and leaves no key held', async () => {
    const stop = new AbortController();
    const typing = rig.act('type', 'textarea:Notes', 'LOUD'.repeat(500), { progress: progressOf(stop.signal) });
    await until('the first letters', () => reported('down').includes('D'));
    stop.abort(new Error('stopped'));
    await expect(typing).rejects.toThrow('stopped');
    await rig.observe();
    await xdotool('key', 'q');
    await until('a small q, which a held Shift would prevent', () => reported('up').includes('q'));
    expect(reported('down').length).toBeLessThan(2000);
    expect(reported('up').length).toBe(reported('down').length);
  });
});

describe('ranges of text', () => {
  on('/texts');
  const select = (item, text: string, occurrence = 1) => rig.act('select', item, null, { range: { text, occurrence } });
  const verified = { effect: 'changed', verified: true };

  it("selects words in a page's plain text, for a command to act on", async () => {
    await rig.act('press', 'textarea:Notes');
    expect(await select((item) => item.label.startsWith('at noon'), 'month')).toMatchObject(verified);
    expect(rig.after.items.filter(({ selection }) => selection)).toMatchObject([
      { label: 'at noon, every month.', selection: 'month' },
    ]);
    await rig.act('key', null, 'Mod+c');
    await hears('copied', 'month');
  });

  it('tells of a selection, but never of one in a secret field', async () => {
    expect((await rig.act('key', null, 'Mod+a')).changes.join()).toContain("selected the words 'The monthly report");
    expect(JSON.stringify(rig.after)).not.toContain('41111');
    expect(await select('textfield:Card number', '4111')).toMatchObject({ refusal: 'secret' });
    await rig.act('key', 'textfield:Card number', 'Mod+a');
    expect(JSON.stringify(rig.after)).not.toContain('41111');
  });

  it('adds at the end of a field that selects all as it takes the focus, and types over chosen words', async () => {
    expect(await rig.act('type', 'textfield:Name', '!', { mode: 'caret' })).toMatchObject(verified);
    await select('textfield:Name', 'king');
    await rig.act('type', null, 'By', { mode: 'caret' });
    await rig.act('type', null, 'ron', { mode: 'caret' });
    await hears('name', 'Ada 😀 Byron!');
    await select('textarea:Notes', 'two', 2);
    expect(await rig.act('type', null, 'four\nfive', { mode: 'caret' })).toMatchObject(verified);
    await hears('notes', 'One two\nthree four\nfive');
  });

  it("works across a rich editor's links and paragraphs", async () => {
    expect(await select('textarea:Editor', 'link too')).toMatchObject(verified);
    expect(await rig.act('type', null, 'page', { mode: 'caret' })).toMatchObject(verified);
    expect(await rig.act('type', 'textarea:Editor', '\nanother')).toMatchObject(verified);
    expect(await rig.act('type', 'textarea:Editor', 'Top\n', { mode: 'prepend' })).toMatchObject(verified);
    await hears('editor', ['Top', 'First bold line', 'See this page', 'an item', 'another']);
  });

  it('adds an option to those that are selected', async () => {
    await rig.act('select', 'option:Cat');
    expect(await rig.act('select', 'option:Hen', null, { mode: 'add' })).toMatchObject(verified);
    await hears('pets', ['Cat', 'Hen']);
  });

  it.each([
    ['Print', 'The tray is out of paper.'],
    ['Restart', 'Start again from zero?'],
    ['New board', 'Board name'],
    ['Dashboard', 'Changes you made may not be saved.'],
  ])("sees the browser's own box as soon as %s has brought it up", async (button, words) => {
    await rig.act('press', `button:${button}`);
    const box = rig.after.items.filter(({ dialog }) => dialog !== undefined).map(({ label }) => label);
    await rig.act('key', null, 'Escape');
    expect(box).toContain(words);
    expect(rig.after.items.filter(({ dialog }) => dialog !== undefined)).toEqual([]);
  });
});

describe('what the user has written', () => {
  const unconfirmed = { effect: 'refused', refusal: 'unconfirmed', reason: expect.stringContaining("'Reply'") };
  beforeEach(() => rig.act('open', null, site.url('/ticket')));

  it('is not there to ask about in an untouched page or a search box', async () => {
    await rig.act('type', 'textfield:Search', 'refund');
    await rig.act('key', null, 'Mod+w');
    await hears('closed', 'page');
  });

  it('is asked about by every way of closing, even when no move wrote it', async () => {
    await rig.act('press', 'textarea:Reply');
    await xdotool('type', 'Dear Bo');
    await rig.find((item) => item.value === 'Dear Bo');
    rig.newRun(false, null);
    const close = (where: (item) => boolean) => (item) => item.label === 'Close' && where(item);
    const tab = close(({ groups }) => groups?.at(-1) === 'Ticket');
    expect(await rig.act('window', null, 'close')).toMatchObject(unconfirmed);
    expect(await rig.act('key', null, 'Mod+w')).toMatchObject(unconfirmed);
    expect(await rig.act('press', tab)).toMatchObject(unconfirmed);
    expect(
      await rig.act(
        'press',
        close(({ chrome, groups }) => chrome && !groups),
      ),
    ).toMatchObject(unconfirmed);
    await rig.act('press', 'button:Chromium');
    expect(await rig.act('press', 'menuitem:Exit')).toMatchObject(unconfirmed);
    await rig.act('key', null, 'Escape');
    await rig.act(
      'press',
      close(({ chrome }) => !chrome),
    );
    await expect.poll(() => reported('closed')).toEqual(['ticket']);
    rig.newRun(true);
    await rig.act('press', tab);
    await hears('closed', 'page');
  });

  it('is joined to what is added, and gives way only to the very name that was asked for', async () => {
    await rig.act('type', 'textfield:Tags', 'urgent', { mode: 'append' });
    await hears('tags', 'billing, refund, vip, urgent');
    await rig.act('type', 'textfield:Note', 'and bring ID', { mode: 'append' });
    await hears('note', 'Use the side door and bring ID');
    expect(await rig.act('select', 'textfield:Pick', 'Ann Lee')).toMatchObject({
      effect: 'refused',
      reason: expect.stringContaining("it offers 'Mary Ann Lee'"),
    });
    await hears('texts', expect.arrayContaining(['Kept']));
    for (const name of ['Grape', 'OSL'])
      expect(await rig.act('select', 'textfield:Pick', name)).toMatchObject({ verified: true });
    await expect.poll(() => reported('pick')).toEqual(['Grape', 'Oslo, Norway (OSL)']);
  });

  it('outlasts seeded random moves', async () => {
    const labels = ['Tags', 'Note', 'Reply', 'Urgent', 'Close'];
    await rig.act('type', 'textarea:Reply', 'Dear Bo');
    await hears('reply', 'Dear Bo');
    const adding = anyMove.filter(({ verb, mode, value, range }) => {
      const sets = verb === 'type' ? !mode || mode === 'replace' : verb === 'set' && value.includes('-');
      return (
        !sets &&
        !range &&
        !['wait', 'drag', 'scroll', 'context-menu', 'double-press'].includes(verb) &&
        value !== 'Shift+End'
      );
    });
    for (const { verb, on, value, mode, range } of fc.sample(adding, { seed: 14, numRuns: 10 })) {
      const item = (one) => !one.chrome && one.label === labels[on % labels.length];
      await rig.act(verb, verb === 'window' ? null : item, value, { mode, range }).catch(unlessMalformed);
    }
    await rig.act('type', 'textarea:Reply', 'Bye');
    await hears('texts', expect.arrayContaining([expect.stringContaining('Bye')]));
    const texts = reported('texts').at(-1) as string[];
    const olds = ['billing, refund, vip', 'Use the side door', 'Dear Bo', 'Kept'];
    expect(olds.filter((old, at) => !keeps(old, texts[at]))).toEqual([]);
    expect(reported('closed')).not.toContain('page');
  });
});
