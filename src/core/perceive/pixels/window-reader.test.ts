import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Rect } from '../../../../native/protocol.ts';
import { progressOf } from '../../ports.ts';
import { shifted } from './bitmap.ts';
import { Memory } from './memory.ts';
import { BLACK, BLUE, DIGITS, GREY, Painted, WHITE } from './painted.fixture.ts';

const rect = (x: number, y: number, width: number, height: number): Rect => ({ x, y, width, height });
const places = ({ lines }: { lines: { bounds: Rect }[] }) => lines.map(({ bounds }) => bounds);

describe.each([1, 2])('at scale %i', (scale) => {
  test.each([
    ['light', WHITE, BLACK],
    ['dark', BLACK, WHITE],
  ])('words stay together and labels apart on a %s ground, in screen points', async (_, ground, ink) => {
    const page = new Painted({ scale, ground });
    const drawn = [
      page.write('2368 902', 10, 10, ink),
      page.write('8866', 72, 10, ink),
      page.write('3032', 10, 22, ink),
    ];
    expect(places(await page.look())).toEqual(drawn);
  });

  test('a label gets the box around it, and an empty field and tick box are found', async () => {
    const page = new Painted({ scale });
    page.box(rect(10, 10, 60, 25), BLUE, BLUE);
    const label = page.write('2368', 25, 18, WHITE);
    page.box(rect(10, 60, 150, 24), GREY, WHITE);
    page.box(rect(200, 60, 14, 14), BLACK, WHITE);
    const { lines, emptyBoxes } = await page.look();
    expect(lines).toMatchObject([{ bounds: label, box: page.onScreen(rect(10, 10, 60, 25)) }]);
    expect(emptyBoxes).toEqual([rect(201, 61, 12, 12), rect(11, 61, 148, 22)].map((box) => page.onScreen(box)));
  });

  test('the signs of a keypad are told by their shape, without the engine', async () => {
    const page = new Painted({ scale });
    [...'+-=×'].forEach((sign, index) => {
      page.box(rect(10 + 29 * index, 10, 30, 30), GREY, WHITE);
      page.write(sign, 22 + 29 * index, 20);
    });
    const { lines } = await page.look();
    expect(lines.sort((a, b) => a.bounds.x - b.bounds.x).map(({ text }) => text)).toEqual([...'+-=×']);
    expect(page.recognized).toBe(0);
  });

  test.each([3, 8])('%i dots in a field are a mask, with or without a caret', async (count) => {
    const page = new Painted({ scale });
    page.box(rect(10, 10, 150, 24), GREY, WHITE);
    page.write('•'.repeat(count), 16, 17);
    expect((await page.look()).lines).toMatchObject([{ masked: true, text: '' }]);
    page.fill(rect(16 + 7 * count, 14, 1, 15), BLACK);
    expect((await page.look()).lines).toMatchObject([{ masked: true, text: '' }]);
  });
});

describe('what is read again', () => {
  async function twoLines() {
    const page = new Painted();
    const reader = page.reader();
    page.write('2368 902', 10, 10);
    page.write('6633', 10, 40);
    const first = await page.look(reader);
    page.recognized = page.captured = 0;
    return { page, reader, first };
  }

  test('one changed digit costs its own pixels and its own line', async () => {
    const { page, reader, first } = await twoLines();
    page.write('8', 31, 40);
    const second = await page.look(reader);
    expect(second.changed).toEqual([page.onScreen(rect(31, 42, 1, 5))]);
    expect(second.lines[0]).toEqual(first.lines[0]);
    expect(second.lines[1].text).not.toBe(first.lines[1].text);
    expect([page.captured, page.recognized, second.cost.rects]).toEqual([5 * 9, 1, 1]);
  });

  test('damage that leaves the pixels as they were is no change', async () => {
    const { page, reader } = await twoLines();
    page.write('6633', 10, 40);
    expect((await page.look(reader)).changed).toEqual([]);
  });

  test('scrolling, moving the window and forgetting the picture cost no recognition', async () => {
    const { page, reader, first } = await twoLines();
    page.fill(page.reach, WHITE);
    page.write('2368 902', 10, 77);
    page.write('6633', 10, 107);
    expect(places(await page.look(reader))).toEqual(places(first).map((place) => shifted(place, 0, 67)));
    page.window.bounds = shifted(page.window.bounds, 500, 0);
    const moved = await page.look(reader);
    expect([moved.changed, places(moved)]).toEqual([[], places(first).map((place) => shifted(place, 500, 67))]);
    reader.forget();
    expect((await page.look(reader)).lines).toEqual(moved.lines);
    expect(page.recognized).toBe(0);
  });

  test.each([37, 23])('a caret at x = %i changes no text', async (x) => {
    const { page, reader, first } = await twoLines();
    page.fill(rect(x, 38, 1, 14), BLACK);
    expect((await page.look(reader)).lines).toEqual(first.lines);
    expect(page.recognized).toBe(0);
  });

  test('damage given to a capture that failed is not lost', async () => {
    const { page, reader } = await twoLines();
    const added = page.write('9999', 10, 70);
    page.failing = true;
    await expect(page.look(reader)).rejects.toThrow('The capture failed.');
    page.failing = false;
    expect(places(await page.look(reader))).toContainEqual(added);
  });

  test('a menu that sticks out of the window is read while it is open', async () => {
    const { page, reader, first } = await twoLines();
    page.reach = rect(0, 0, 320, 260);
    const item = page.write('9999', 10, 230);
    expect(places(await page.look(reader))).toContainEqual(item);
    expect((await reader.picture())?.bounds).toEqual(page.window.bounds);
    page.reach = rect(0, 0, 320, 200);
    expect(await reader.stillThere(page.window, item, progressOf())).toBe(false);
    page.damage.push(item);
    expect((await page.look(reader)).lines).toEqual(first.lines);
  });

  test('what the tree explains never reaches the engine', async () => {
    const page = new Painted();
    const secret = page.write('2368', 10, 10);
    const open = page.write('9092', 10, 40);
    expect(places(await page.look(page.reader(), [secret]))).toEqual([open]);
    expect(page.recognized).toBe(1);
  });

  test('after any edits, the remembered text equals a fresh full read', async () => {
    const colour = fc.constantFrom(WHITE, BLACK, GREY, BLUE);
    const [x, y] = [fc.nat(300), fc.nat(190)];
    const area = fc.record({ x, y, width: fc.integer({ min: 3, max: 150 }), height: fc.integer({ min: 3, max: 60 }) });
    const digits = fc.array(fc.constantFrom(...DIGITS, '+', '•'), { minLength: 1, maxLength: 8 });
    const edit = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.tuple(digits, x, y, colour).map(
          ([text, ...rest]) =>
            (page: Painted) =>
              page.write(text.join(''), ...rest),
        ),
      },
      fc.tuple(area, colour, colour).map((args) => (page: Painted) => page.box(...args)),
      fc.tuple(x, y).map(
        ([x, y]) =>
          (page: Painted) =>
            page.fill(rect(x, y, 1, 14), BLACK),
      ),
      x.map((dx) => (page: Painted) => {
        page.window.bounds = shifted(page.window.bounds, dx, 0);
      }),
    );
    const steps = fc.array(fc.tuple(fc.array(edit, { maxLength: 6 }), fc.array(area, { maxLength: 2 })), {
      minLength: 2,
      maxLength: 6,
    });
    await fc.assert(
      fc.asyncProperty(steps, fc.constantFrom(1, 2), async (steps, scale) => {
        const page = new Painted({ scale });
        const reader = page.reader();
        for (const [edits, covers] of steps) {
          for (const apply of edits) apply(page);
          const explained = covers.map((cover) => page.onScreen(cover));
          const { lines, emptyBoxes, shapes } = await page.look(reader, explained);
          expect(await page.look(page.reader(), explained)).toMatchObject({ lines, emptyBoxes, shapes });
        }
      }),
      { seed: 3, numRuns: Math.ceil(Number(process.env.FARTHING_FUZZ_RUNS ?? 600) / 20) },
    );
  });
});

describe('before a click', () => {
  const button = rect(10, 10, 90, 25);
  test.each<[string, boolean, (page: Painted) => unknown]>([
    ['nothing changed', true, () => {}],
    ['the window moved', true, (page) => Object.assign(page.window, { bounds: shifted(page.window.bounds, 90, -20) })],
    ['it is lit by the pointer', true, (page) => [page.box(button, BLUE, BLUE), page.write('2363', 20, 18, WHITE)]],
    ['a caret is beside it', true, (page) => page.fill(rect(47, 15, 1, 15), BLACK)],
    ['one digit differs', false, (page) => page.write('8', 41, 18)],
    ['the label has grown', false, (page) => page.write('99', 51, 18)],
    ['it is gone', false, (page) => page.fill(button, WHITE)],
    ['a banner covers it', false, (page) => page.fill(rect(0, 0, 320, 60), BLACK)],
  ])('when %s, still there is %s', async (_, expected, change) => {
    const page = new Painted();
    const reader = page.reader();
    page.box(button, GREY, WHITE);
    const label = page.write('2363', 20, 18);
    await page.look(reader);
    change(page);
    // Settling refreshes the picture between the read and the click.
    await reader.refresh(page.window, null, progressOf());
    expect(await reader.stillThere(page.window, label, progressOf())).toBe(expected);
  });

  test('an empty field is still there with a caret in it, and not with text in it', async () => {
    const page = new Painted();
    const reader = page.reader();
    page.box(button, GREY, WHITE);
    const [field] = (await page.look(reader)).emptyBoxes;
    page.fill(rect(15, 15, 1, 15), BLACK);
    expect(await reader.stillThere(page.window, field, progressOf())).toBe(true);
    page.write('2363', 20, 18);
    expect(await reader.stillThere(page.window, field, progressOf())).toBe(false);
  });
});

test('figures are offered as shapes, known by their pixels wherever they are, and can be cropped', async () => {
  const page = new Painted();
  const reader = page.reader();
  for (const [index, colour] of [BLUE, BLUE, 0xff0000].entries()) page.fill(rect(10 + 110 * index, 20, 30, 30), colour);
  const { shapes, lines } = await page.look(reader);
  const [first, second, red] = shapes;
  expect([shapes.length, lines.length, first.hash === second.hash, first.hash === red.hash]).toEqual([
    3,
    0,
    true,
    false,
  ]);
  const picture = await reader.picture(red.bounds);
  expect(picture).toMatchObject({ bounds: page.onScreen(rect(230, 20, 30, 30)), width: 30, height: 30 });
  expect([...(picture?.pixels.slice(0, 3) ?? [])]).toEqual([0, 0, 255]);
});

test('a full memory forgets what was used longest ago', () => {
  const memory = new Memory<number>(2);
  memory.set('a', 1);
  memory.set('b', 2);
  memory.get('a');
  memory.set('c', 3);
  expect(['a', 'b', 'c'].map((key) => memory.get(key))).toEqual([1, undefined, 3]);
});
