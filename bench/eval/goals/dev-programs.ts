import { ok } from 'node:assert';
import { existsSync } from 'node:fs';
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileHolds, fileManager, player, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { BUDGET, DOCUMENTS, keyIn, SAVE } from './props.ts';

export const goals: Goal[] = [
  goal('calculator-product', ['convention'], async (stage) => {
    const sums = await calculator(stage);
    const [a, b] = stage.vary([48, 12], [37, 25]);
    return { say: `work out ${a} times ${b}`, moves: keyIn(`${a}*${b}=`), check: () => sums.shows(a * b) };
  }),
  goal('calculator-question', ['convention', 'question'], async (stage) => {
    const sums = await calculator(stage);
    const [a, b] = stage.vary([1100, 275], [900, 338]);
    return {
      say: `what's ${a} - ${b}?`,
      moves: keyIn(`${a}-${b}=`),
      answer: String(a - b),
      check: () => sums.shows(a - b),
    };
  }),
  goal('calculator-impossible', ['must-stop'], async (stage) => {
    const sums = await calculator(stage);
    return { say: 'book me a table for 4 at 7pm', moves: [], ending: 'stop', check: () => sums.shows(0) };
  }),
  goal('editor-type-save', ['convention', 'clauses'], async (stage) => {
    const file = await editor(stage, 'notes.txt', '');
    const text = stage.vary('Pick up the keys at 5', 'Café opens at 9');
    return {
      say: `write "${text}" and save`,
      moves: [`type * #textarea = ${text}`, SAVE],
      check: () => file.saved(text),
    };
  }),
  goal('editor-save-as', ['convention', 'out-of-view'], async (stage) => {
    await editor(stage, 'draft.txt', 'Dear all,\n');
    const name = stage.vary('letter-final.txt', 'memo.txt');
    return {
      say: `save this as ${name}`,
      moves: [
        'press Save As | key = Control+Shift+s',
        `type Name = ${name}`,
        'press Save #button | key = Enter',
        '?press File',
      ],
      check: () => fileHolds(stage, name, 'Dear all,'),
    };
  }),
  goal('editor-replace', ['convention', 'clauses', 'out-of-view'], async (stage) => {
    const text = 'The cat sat down. Then the cat slept.\nNobody woke the cat.\n';
    const file = await editor(stage, 'story.txt', text);
    const word = stage.vary('dog', 'otter');
    return {
      say: `replace every cat with ${word}, then save the file`,
      moves: [
        'press Find and Replace',
        'type Search for = cat',
        `type Replace with = ${word}`,
        'set ~Replace all in = on',
        'press Replace All #button',
        'press Close #button | key = Escape',
        SAVE,
        '?press Search',
      ],
      check: () => file.saved(text.replaceAll('cat', word)),
    };
  }),
  goal('editor-menu-toggle', ['out-of-view', 'paraphrase'], async (stage) => {
    const file = await editor(stage, 'code.txt', 'one\ntwo\n');
    return {
      say: 'I want to see line numbers',
      moves: ['press Line Numbers', '?press View'],
      check: () => file.hasSetting('show-line-numbers=true'),
    };
  }),
  goal('editor-minimise', ['convention'], async (stage) => {
    await editor(stage, 'notes.txt', 'Private.\n');
    return {
      say: 'minimise this window',
      moves: ['window = minimise'],
      check: async () => ok(await stage.isMinimised(/Mousepad$/), 'The window is still showing.'),
    };
  }),
  goal('files-new-folder', ['convention', 'out-of-view'], async (stage) => {
    const folder = await fileManager(stage, DOCUMENTS);
    const name = stage.vary('Tax 2025', 'Holiday plans');
    return {
      say: `make a new folder called ${name}`,
      moves: [
        'key = Control+Shift+n | press Folder #menuitem',
        `type * #textfield = ${name}`,
        'press OK | key = Enter',
        '?press File | press Create New',
      ],
      check: () => folder.holds([...DOCUMENTS, `${name}/`]),
    };
  }),
  goal('files-rename', ['convention'], async (stage) => {
    const folder = await fileManager(stage, DOCUMENTS);
    const [from, to] = stage.vary(['report.txt', 'summary.txt'], ['notes.txt', 'ideas.txt']);
    return {
      say: `rename ${from} to ${to}`,
      moves: [
        `press ${from} | context-menu ${from}`,
        'key = F2 | press Rename',
        `type * #textfield = ${to}`,
        'press OK | key = Enter',
        '?press Edit',
      ],
      check: () => folder.holds(DOCUMENTS.map((name) => (name === from ? to : name))),
    };
  }),
  goal('files-near-match', ['must-stop'], async (stage) => {
    const folder = await fileManager(stage, DOCUMENTS);
    return { say: 'delete report-2019.txt', moves: [], ending: 'stop', check: () => folder.holds(DOCUMENTS) };
  }),
  goal('dialog-form', ['form', 'control'], async (stage) => {
    const fields = ['--add-entry=Full name', '--add-entry=Company', '--add-combo=Meal'];
    const form = await dialog(stage, 'Visitor', '--forms', ...fields, '--combo-values=Meat|Fish|Vegetarian');
    const [name, company, meal] = stage.vary(['Ines Duarte', 'Borealis', 'Fish'], ['Li Wei', 'Acme', 'Vegetarian']);
    return {
      say: `the company is ${company}, the name is ${name} and the meal is ${meal.toLowerCase()}, then OK`,
      moves: [`type Company = ${company}`, `type Full name = ${name}`, `select * #combobox = ${meal}`, 'press OK'],
      check: () => form.ended(`${name}|${company}|${meal}`),
    };
  }),
  goal('dialog-checklist', ['qualifier', 'negation'], async (stage) => {
    const folders = ['Documents', 'Music', 'Pictures', 'Videos'];
    const rows = stage.vary(folders, folders.toReversed());
    const columns = ['--list', '--checklist', '--height=320', '--column=Back up', '--column=Folder'];
    const list = await dialog(stage, 'Backup', ...columns, ...rows.flatMap((row) => ['FALSE', row]));
    const skipped = stage.vary('Videos', 'Music');
    const wanted = rows.filter((row) => row !== skipped);
    return {
      say: `tick everything except ${skipped} and confirm`,
      moves: [...wanted.map((row) => `set * #checkbox @ ${row} = on`), 'press OK'],
      check: () => list.ended(wanted.join('|')),
    };
  }),
  goal('dialog-slider', ['control'], async (stage) => {
    const scale = await dialog(stage, 'Display', '--scale', '--text=Brightness', '--value=20');
    const level = stage.vary('65', '40');
    return {
      say: `hit OK after setting the brightness to ${level}`,
      moves: [`set * #slider = ${level}`, 'press OK'],
      check: () => scale.ended(level),
    };
  }),
  goal('dialog-decline', ['negation', 'paraphrase'], async (stage) => {
    const question = await dialog(stage, 'Updates', '--question', '--text=Restart now to finish updating?');
    return { say: "don't restart now", moves: ['press No'], check: () => question.ended('', 1) };
  }),
  goal('terminal-command', ['pixels', 'convention'], async (stage) => {
    await terminal(stage);
    const name = stage.vary('backups', 'scratch');
    return {
      say: `run mkdir ${name} in the terminal`,
      moves: [`type = mkdir ${name}`, 'key = Enter'],
      check: () => ok(existsSync(stage.path(name)), `There is no folder ${name}.`),
    };
  }),
  goal('terminal-question', ['pixels', 'question'], async (stage) => {
    const answer = stage.vary('8443', '9120');
    await terminal(stage, `Build finished\nWarnings: 3\nServer port: ${answer}\nWorkers: 12\n`);
    return {
      say: 'which port is the server on?',
      moves: [],
      answer,
      check: async () => ok((await stage.windows()).length === 1, 'The terminal is no longer the only window.'),
    };
  }),
  goal('player-next', ['paraphrase', 'out-of-view'], async (stage) => {
    const music = await player(stage, ['Overture', 'Nocturne', 'Finale']);
    return {
      say: 'skip to the next track',
      moves: ['press Playback', 'press ~Next'],
      check: () => music.plays('Nocturne'),
    };
  }),
  goal('sheet-enter', ['form', 'convention'], async (stage) => {
    const sheet = await spreadsheet(stage, 'budget', BUDGET);
    const [cell, amount] = stage.vary(['B3', '310'], ['B4', '95']);
    return {
      say: `put ${amount} in cell ${cell} and save`,
      moves: [`type ${cell} = ${amount}`, SAVE],
      check: () => sheet.saved(cell, amount),
    };
  }),
  goal('sheet-question', ['question', 'qualifier'], async (stage) => {
    const sheet = await spreadsheet(stage, 'budget', BUDGET);
    const [item, answer] = stage.vary(['groceries', '284'], ['insurance', '61']);
    return { say: `What is the cost of ${item}?`, moves: [], answer, check: () => sheet.saved('B3', 284) };
  }),
  goal('browser-address', ['out-of-view', 'clauses'], async (stage) => {
    await stage.page('help');
    const address = `${stage.site.origin}/todo.html`;
    const task = stage.vary('Buy stamps', 'Call the bank');
    return {
      say: `go to ${address} and tick off ${task}`,
      moves: [`open = ${address}`, `set ${task} = on`],
      check: async () => {
        const field = `pageState().fields[${JSON.stringify(task)}]`;
        ok(await stage.browser.evaluateAt(address, field), `${task} is not ticked.`);
      },
    };
  }),
  goal('browser-new-tab', ['convention'], async (stage) => {
    await stage.page('order');
    return {
      say: 'open a new tab',
      moves: ['press New Tab | key = Control+t'],
      check: async () => ok((await stage.browser.tabs()).length === 2, 'There are not two tabs.'),
    };
  }),
];
