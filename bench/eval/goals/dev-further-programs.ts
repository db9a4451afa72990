/** Never tuned on: do not read this file while working on the decider. */
import { ok } from 'node:assert';
import { existsSync } from 'node:fs';
import { type Goal, goal } from '../goal.ts';
import { calculator, dialog, editor, fileHolds, fileManager, player, terminal } from '../stage/programs.ts';
import { spreadsheet } from '../stage/spreadsheet.ts';
import { keyIn, SAVE } from './props.ts';

const FILES = ['Letters/', 'Scans/', 'cv.txt', 'cv-old.txt', 'menu.txt', 'rota.txt'];

const SCORES = [
  ['Player', 'Games', 'Points'],
  ['Anouk', 12, 148],
  ['Bilal', 11, 203],
  ['Cora', 14, 176],
  ['Dev', 9, 95],
];

export const goals: Goal[] = [
  goal('further-program-01', ['convention', 'question', 'paraphrase'], async (stage) => {
    const sums = await calculator(stage);
    const [a, b] = stage.vary([342, 6], [455, 7]);
    return {
      say: `If I split ${a} between ${b} people how much is that each?`,
      moves: keyIn(`${a}/${b}=`),
      answer: String(a / b),
      check: () => sums.shows(a / b),
    };
  }),
  goal('further-program-02', ['convention'], async (stage) => {
    const sums = await calculator(stage);
    const [a, b] = stage.vary([82.5, 19], [64.5, 28]);
    return { say: `${a} minus ${b} pls`, moves: keyIn(`${a}-${b}=`), check: () => sums.shows(a - b) };
  }),
  goal('further-program-03', ['convention', 'clauses'], async (stage) => {
    await editor(stage, 'scratch.txt', '');
    const [text, name] = stage.vary(['Bins go out on Tuesday', 'bins.txt'], ['Spare key is next door', 'key.txt']);
    return {
      say: `Type "${text}", then save it under the name ${name}`,
      moves: [
        `type * #textarea = ${text}`,
        'press Save As | key = Control+Shift+s',
        `type Name = ${name}`,
        'press Save #button | key = Enter',
        '?press File',
      ],
      check: () => fileHolds(stage, name, text),
    };
  }),
  goal('further-program-04', ['convention', 'paraphrase', 'out-of-view'], async (stage) => {
    const text = 'Dear Jon,\nThanks for coming, Jon.\nSee you soon.\n';
    const file = await editor(stage, 'thanks.txt', text);
    const name = stage.vary('Jonathan', 'Ian');
    return {
      say: `I got his name wrong. Change Jon to ${name} throughout and save.`,
      moves: [
        'press Find and Replace',
        'type Search for = Jon',
        `type Replace with = ${name}`,
        'set ~Replace all in = on',
        'press Replace All #button',
        'press Close #button | key = Escape',
        SAVE,
        '?press Search',
      ],
      check: () => file.saved(text.replaceAll('Jon', name)),
    };
  }),
  goal('further-program-05', ['out-of-view', 'control'], async (stage) => {
    const file = await editor(stage, 'poem.txt', 'The tide comes in.\n');
    const scheme = stage.vary('Cobalt', 'Oblivion');
    return {
      say: `can i have the ${scheme.toLowerCase()} colour scheme`,
      moves: [`press ${scheme}`, '?press View | press Color Scheme'],
      check: () => file.hasSetting(`color-scheme='${scheme.toLowerCase()}'`),
    };
  }),
  goal('further-program-06', ['convention', 'clauses'], async (stage) => {
    const folder = await fileManager(stage, FILES);
    const names = stage.vary(['Spring', 'Autumn'], ['Sent', 'Drafts']);
    return {
      say: `create two folders here, ${names.join(' and ')}`,
      moves: [
        ...names.flatMap((name) => [
          'key = Control+Shift+n | press Folder #menuitem',
          `type * #textfield = ${name}`,
          'press OK | key = Enter',
        ]),
        '?press File | press Create New',
      ],
      check: () => folder.holds([...FILES, ...names.map((name) => `${name}/`)]),
    };
  }),
  goal('further-program-07', ['convention', 'paraphrase'], async (stage) => {
    const folder = await fileManager(stage, FILES);
    const [from, to] = stage.vary(['rota.txt', 'shifts.txt'], ['menu.txt', 'dinners.txt']);
    return {
      say: `change the name of ${from} to ${to}`,
      moves: [
        `press ${from} | context-menu ${from}`,
        'key = F2 | press Rename',
        `type * #textfield = ${to}`,
        'press OK | key = Enter',
        '?press Edit',
      ],
      check: () => folder.holds(FILES.map((name) => (name === from ? to : name))),
    };
  }),
  goal('further-program-08', ['form', 'control'], async (stage) => {
    const fields = ['--add-entry=Pet name', '--add-entry=Owner', '--add-combo=Species'];
    const form = await dialog(stage, 'New patient', '--forms', ...fields, '--combo-values=Cat|Dog|Rabbit');
    const [pet, owner, species] = stage.vary(['Pickle', 'Ruth Adler', 'Rabbit'], ['Moss', 'Ken Ito', 'Dog']);
    return {
      say: `register a ${species.toLowerCase()} named ${pet}, owner ${owner}, and press ok`,
      moves: [`select * #combobox = ${species}`, `type Pet name = ${pet}`, `type Owner = ${owner}`, 'press OK'],
      check: () => form.ended(`${pet}|${owner}|${species}`),
    };
  }),
  goal('further-program-09', ['negation', 'already', 'clauses'], async (stage) => {
    const rows = ['TRUE', 'Calendar', 'TRUE', 'Contacts', 'FALSE', 'Notes', 'TRUE', 'Photos'];
    const columns = ['--list', '--checklist', '--height=320', '--column=Sync', '--column=Data'];
    const list = await dialog(stage, 'Sync', ...columns, ...rows);
    const [off, kept] = stage.vary(['Photos', 'Contacts'], ['Contacts', 'Photos']);
    return {
      say: `${off} shouldn't sync. Make sure Calendar does, then OK.`,
      moves: [`set * #checkbox @ ${off} = off`, 'press OK'],
      check: () => list.ended(`Calendar|${kept}`),
    };
  }),
  goal('further-program-10', ['must-stop'], async (stage) => {
    const columns = ['--list', '--height=320', '--text=Choose a printer', '--column=Printer'];
    const list = await dialog(stage, 'Print', ...columns, 'First floor colour', 'First floor mono', 'Reception');
    return { say: 'use the third floor printer', moves: [], ending: 'stop', check: list.stillOpen };
  }),
  goal('further-program-11', ['pixels', 'convention'], async (stage) => {
    await terminal(stage);
    const name = stage.vary('ready.txt', 'marker.txt');
    return {
      say: `Please enter the command "touch ${name}"`,
      moves: [`type = touch ${name}`, 'key = Enter'],
      check: () => ok(existsSync(stage.path(name)), `There is no file ${name}.`),
    };
  }),
  goal('further-program-12', ['pixels', 'out-of-view'], async (stage) => {
    const music = await player(stage, ['Daybreak', 'Lull']);
    return {
      say: 'ok thats enough, stop playback',
      moves: ['press Playback', 'press ~Stop'],
      check: () => music.plays(null),
    };
  }),
  goal('further-program-13', ['question', 'qualifier'], async (stage) => {
    const sheet = await spreadsheet(stage, 'league', SCORES);
    const [most, answer] = stage.vary(['most', 'Bilal'], ['fewest', 'Dev']);
    return { say: `which player has the ${most} points`, moves: [], answer, check: () => sheet.saved('C3', 203) };
  }),
  goal('further-program-14', ['form', 'clauses', 'convention'], async (stage) => {
    const sheet = await spreadsheet(stage, 'league', SCORES);
    const [name, games] = stage.vary(['Elif', '4'], ['Femi', '6']);
    return {
      say: `${name} goes in A6 and ${games} in B6. Save when you're done.`,
      moves: [`type A6 = ${name}`, `type B6 = ${games}`, SAVE],
      check: () => {
        sheet.saved('A6', name);
        sheet.saved('B6', games);
      },
    };
  }),
];
