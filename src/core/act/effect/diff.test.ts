import { describe, expect, it } from 'vitest';
import { screenOf } from '../screen.fixture.ts';
import { difference } from './diff.ts';
import { screenKey } from './screen-key.ts';

describe('difference', () => {
  it.each([
    [['checkbox:Wrap [unchecked]'], ['checkbox:Wrap [checked]'], "turned on checkbox 'Wrap'"],
    [['textfield:Name=Ada'], ['textfield:Name=Bo'], "textfield 'Name' now reads 'Bo'"],
    [['textfield:Start=09:00'], ['textfield:Start=09:01'], "textfield 'Start' now reads '09:01'"],
    [['button:Share'], ['button:Share', 'button:Copy [dialog=Sharing]'], "opened dialog 'Sharing'"],
    [['text:Total 12'], ['text:Total 13'], "text 'Total 12' became 'Total 13'"],
  ])('tells %j from %j', (before, after, change) => {
    expect(difference(screenOf(before), screenOf(after))).toEqual({ changes: [change], focusOnly: false });
  });

  it('leaves out a clock that ticked, but not one that was set', () => {
    const changes = (time: string) => difference(screenOf(['text:10:59:58']), screenOf([`text:${time}`])).changes;
    expect(changes('11:00:01')).toEqual([]);
    expect(changes('14:30:00')).toHaveLength(1);
    expect(difference(screenOf([]), screenOf(['text:6:20:17 PM'])).changes).toEqual([]);
  });

  it("takes a sheet's empty cells coming and going for no change", () => {
    expect(difference(screenOf(['cell:A1=3', 'cell:D1=']), screenOf(['cell:A1=3'])).changes).toEqual([]);
  });

  it('says so when only the focus moved', () => {
    expect(difference(screenOf(['button:Go']), screenOf(['button:Go [focused]'])).focusOnly).toBe(true);
  });
});

it('gives one key to a screen whatever its clock shows, and another when a value changes', () => {
  const key = (...items: string[]) => screenKey(screenOf(items));
  expect(key('text:10:00', 'textfield:Qty=1')).toBe(key('text:10:07', 'textfield:Qty=1'));
  expect(key('text:10:00', 'textfield:Qty=1')).not.toBe(key('text:10:00', 'textfield:Qty=2'));
});
