import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { openProgram, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { handsOn } from '../harness/hands.ts';
import { App } from './launch.ts';
import { openStage } from './stage.ts';

let desktop: PrivateDesktop;
let app: App;
let stage: Awaited<ReturnType<typeof openStage>>;
let hands: ReturnType<typeof handsOn>;
const goalBox = () => app.panel.getByRole('textbox', { name: 'Goal' });
const button = (name: string | RegExp) => app.panel.getByRole('button', { name, exact: true });
const heading = (name: string) => app.panel.getByRole('heading', { name, exact: true }).waitFor();
const routines = () => readdirSync(join(app.home, 'routines'));
const ticks = (...labels: string[]) =>
  labels
    .map((label) => `<p><label><input type="checkbox" onchange="report('${label} ' + this.checked)"> ${label}</label>`)
    .join('');

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  app = await App.launch(desktop);
  mkdirSync(join(app.home, 'routines'), { recursive: true });
  await app.hasKeyboard();
  stage = await openStage(desktop);
  hands = handsOn(desktop);
});
afterEach(() => expect(app.errors.splice(0)).toEqual([]));
afterAll(async () => {
  await app?.close();
  await hands?.close();
  stage?.close();
  await desktop?.stop();
});

test('the plan shows as it is typed, and a run that was wrong is undone, forgotten and not offered again', async () => {
  await stage.show(ticks('Olives', 'Capers', 'Basil'));
  await app.summon();
  await goalBox().fill('Tick Olives and tick Basil');
  const understood = app.panel.getByRole('region', { name: 'What it understood' });
  await understood.getByText('Turn on Basil').waitFor();
  expect(await app.audit(app.panel, 'typing')).toEqual([]);
  expect(stage.reports).toEqual([]);
  await goalBox().press('Enter');
  await heading('Done');
  expect(await app.panel.getByRole('list', { name: 'Evidence' }).innerText()).toMatch(/Olives.*Basil/s);
  expect(routines()).toHaveLength(1);

  await button('That was wrong').click();
  await heading('That was wrong');
  expect(await app.audit(app.panel, 'wrong')).toEqual([]);
  expect(routines()).toEqual([]);
  await button('Undo it').click();
  await heading('Undone');
  expect(await app.audit(app.panel, 'undone')).toEqual([]);
  expect(stage.reports).toEqual(['Olives true', 'Basil true', 'Basil false', 'Olives false']);

  await app.summon();
  await goalBox().fill('Tick Olives and tick Basil');
  await understood.waitFor();
  expect(await understood.innerText()).not.toContain('Turn on Olives');
});

test('a follow-up takes the last run back and does it to the thing that was meant', async () => {
  await stage.show(ticks('Olives', 'Capers', 'Basil'));
  await app.run('Tick Olives');
  await heading('Done');
  await app.run('no, the second one');
  await until('the correction', () => stage.reports.length === 3);
  await heading('Done');
  expect(stage.reports).toEqual(['Olives true', 'Olives false', 'Capers true']);
  expect(routines()).toEqual([]);
});

test('a run that could not be verified asks whether it worked, and is learned if it did', async () => {
  await stage.show(`${ticks('Basil')}<button onclick="report('rung')">Ring the bell</button>`);
  await app.run('Tick Basil and press Ring the bell');
  await heading('Did it work?');
  expect(await app.audit(app.panel, 'unverified')).toEqual([]);
  expect(routines()).toEqual([]);
  await button('Yes').click();
  await heading('Done, as you say');
  expect(routines()).toHaveLength(1);
});

test('a job is shown, reviewed, saved and asked for in other words, and its routine is edited, exported and imported', async () => {
  const form = `<form onsubmit="report([this.guest.value, this.vegan.checked]); this.outerHTML = '<p>The guest is listed.</p>'; return false">
    <p><label>Guest <input name="guest"></label><p><label><input type="checkbox" name="vegan"> Vegan</label><p><button>Add</button></form>`;
  await stage.show(form);
  await app.summon();
  await goalBox().fill('put Ana Costa on the plant-based list');
  await button('Show me').click();
  await heading('Recording');
  await until('the page to have the keyboard', async () => (await app.focusedTitle()).startsWith('Stage'));
  await hands.click('Guest');
  await hands.type('Ana Costa');
  await hands.click('Vegan');
  await app.panel.getByText('Turn on Vegan').waitFor();
  expect(await app.audit(app.panel, 'recording')).toEqual([]);
  await hands.click('Add');
  await until('the guest', () => stage.reports.length > 0);
  await app.press('alt+shift+x');
  await heading('Is this the job?');
  expect(await app.panel.getByRole('list', { name: 'Plan' }).innerText()).toMatch(
    /Set Guest to Ana Costa\s+2\s+Turn on Vegan\s+3\s+Press Add\s+Check that the text “The guest is listed.” is there/,
  );
  expect(await app.audit(app.panel, 'review')).toEqual([]);
  const known = routines();
  await button(/^Save/).click();
  const file = await until('the routine', () =>
    routines().find((name) => /^\w+\.json$/.test(name) && !known.includes(name)),
  );
  const stored = () => JSON.parse(readFileSync(join(app.home, 'routines', file), 'utf8'));

  await stage.show(form);
  await app.run('add Bo Berg to the plant-based list, please');
  await (await app.prompt('Follow this routine?')).getByText('other words').waitFor();
  expect(await app.audit(app.panel, 'guess')).toEqual([]);
  await app.hasKeyboard();
  await app.press('Return');
  await heading('Done');
  expect(stage.reports).toEqual([['Bo Berg', true]]);
  expect(stored().phrases).toEqual(['add {1} to the plant-based list, please']);

  const library = await app.openLibrary('Routines');
  const card = library.getByRole('listitem', { name: 'put Ana Costa on the plant-based list' });
  await card.getByRole('textbox', { name: 'Another phrase' }).fill('Ana Costa eats no meat');
  await card.getByRole('textbox', { name: 'Another phrase' }).press('Enter');
  await until('the phrase', () => stored().phrases.includes('{1} eats no meat'));
  await card.getByRole('button', { name: 'Edit' }).click();
  const editor = card.getByRole('textbox', { name: 'The routine as JSON' });
  const text = await editor.inputValue();
  await editor.fill(text.replace('"do": "press"', '"do": "prod"'));
  await card.getByRole('button', { name: 'Save' }).click();
  expect(await card.getByRole('alert').innerText()).toMatch(/line \d+/);
  expect(await app.audit(library, 'routine-editor')).toEqual([]);
  await editor.fill(text.replace('"value": "on"', '"value": "off"'));
  await card.getByRole('button', { name: 'Save' }).click();
  await card.getByText('Turn off Vegan').waitFor();

  // The system's file dialogs are not Farthing's to test.
  const exported = join(desktop.home, 'exported.json');
  await app.inMain(({ dialog }, path) => {
    dialog.showSaveDialog = async () => ({ filePath: path });
    dialog.showOpenDialog = async () => ({ filePaths: [path] });
  }, exported);
  await card.getByRole('button', { name: 'Export…' }).click();
  await card.getByRole('button', { name: 'Delete…' }).click();
  await card.getByRole('button', { name: 'Delete', exact: true }).click();
  await card.waitFor({ state: 'detached' });
  await library.getByRole('button', { name: 'Import…' }).click();
  await card.getByText('imported: read it').waitFor();
  expect(await app.audit(library, 'routine-imported')).toEqual([]);
  await library.close();

  await stage.show(form);
  await app.run('Chidi Obi eats no meat');
  await (await app.prompt('Follow this routine?')).getByText('imported').waitFor();
  expect(stage.reports).toEqual([]);
  await app.hasKeyboard();
  await app.press('ctrl+Return');
  await heading('Done');
  expect(stage.reports).toEqual([['Chidi Obi', false]]);
});

test("a program's commands are found by what they do, and the arrows and Enter run one", async () => {
  const file = join(desktop.home, 'note.txt');
  writeFileSync(file, '');
  await openProgram(desktop, ['mousepad', file], /note\.txt/);
  await until('the editor to be in front', async () => (await app.focusedTitle()).includes('note.txt'));
  await app.summon();
  await goalBox().fill('save as');
  await app.panel.getByRole('option', { name: /File › Save As.*Shift\+S/ }).waitFor();
  // Meanings are matched once the labels have been embedded, which the next key asks about again.
  const offered = app.panel.getByRole('listbox').getByRole('option');
  await until('the command', async () => {
    await goalBox().fill('');
    await goalBox().fill('jump to a line number');
    await app.panel.getByRole('region', { name: 'What it understood' }).waitFor();
    return (await offered.allInnerTexts()).some((text) => text.startsWith('Search › Go to'));
  });
  expect(await app.audit(app.panel, 'commands')).toEqual([]);
  const at = (await offered.allInnerTexts()).findIndex((text) => text.startsWith('Search › Go to'));
  await app.press(...Array(at + 1).fill('Down'), 'Return');
  await until('its dialog', async () => /Go To/i.test(await tool(desktop, 'wmctrl', '-l')));
});
