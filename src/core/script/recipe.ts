/** Recipes as they are written in `resources/recipes` and in the user's own folder. */
import { z } from 'zod';
import { Platform } from '../../../native/protocol.ts';
import { messageOf } from '../errors.ts';
import { slotsOf } from './phrase.ts';
import { flawOfArgument, flawOfCommand, placeholdersIn } from './template.ts';

const Id = z.string().regex(/^[a-z][a-z\d-]*$/, 'use small letters, digits and dashes');
/** It is written into scripts, so it can hold nothing that would end a string. */
export const BundleId = z.string().regex(/^[A-Za-z\d][A-Za-z\d.-]*$/, 'not a bundle id');

export const Param = z.object({
  /** `file`, `folder` and `path` (either) must exist; `name` is one that a file could be given. */
  type: z.enum(['text', 'name', 'file', 'folder', 'path', 'url', 'email', 'number', 'date', 'cell', 'choice']),
  optional: z.boolean().optional(),
  /** Taken from the screen when the goal does not say: the folder being shown, or the window's title. */
  from: z.enum(['folder', 'title']).optional(),
  values: z.array(z.string()).optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  /** Added to a `name` that lacks it. */
  extension: z.string().optional(),
  /** The goal must give it with an extension, or it may be the name of a place. */
  needsExtension: z.boolean().optional(),
  /** The goal must give it in quotation marks. */
  quoted: z.boolean().optional(),
  /** The app reads this text as HTML, so it is escaped. */
  html: z.boolean().optional(),
});
export type Param = z.infer<typeof Param>;

export const DbusCall = z.object({
  /** Left out for the app's chosen instance. */
  service: z.string().optional(),
  path: z.string(),
  /** With its interface. */
  method: z.string(),
  signature: z.string().default(''),
  args: z.array(z.json()).default([]),
  /** The keys to print of a reply that is a dictionary. */
  fields: z.array(z.string()).optional(),
});
export type DbusCall = z.infer<typeof DbusCall>;

export const RecipeStep = z
  .object({
    /** The program and its arguments. As a tuple, one line of text is never taken for a list of one word. */
    command: z.tuple([z.string()], z.string()).optional(),
    dbus: DbusCall.optional(),
    /** Lines. They run inside a `tell` of the app, where a parameter `name` is the variable `theName`. */
    applescript: z.array(z.string()).min(1).optional(),
  })
  .refine(
    ({ command, dbus, applescript }) => [command, dbus, applescript].filter(Boolean).length === 1,
    'give exactly one of command, dbus and applescript',
  );
export type RecipeStep = z.infer<typeof RecipeStep>;

/** How a recipe is done on one platform. */
export const Way = z.object({
  run: RecipeStep,
  /** Tried when `run` finds nobody to answer it, or gives an empty answer. */
  otherwise: RecipeStep.optional(),
  /** Reads the state. It must come to equal `expect` or, without one, differ from what it was before. */
  check: RecipeStep.optional(),
  expect: z.string().optional(),
  /** What the app calls a choice's values, by parameter. */
  values: z.record(z.string(), z.record(z.string(), z.string())).optional(),
});
export type Way = z.infer<typeof Way>;

const Phrases = z.array(z.string()).default([]);

const RecipeFields = z.object({
  id: Id,
  does: z.string(),
  /** The change as it is reported: `moved {file} to {folder}`. */
  did: z.string().optional(),
  /** The apps of the book that have it; by default all. */
  only: z.array(Id).optional(),
  params: z.record(z.string().regex(/^[a-z]+$/, 'use small letters only'), Param).default({}),
  /** Wordings that hold whatever is in front. */
  phrases: Phrases,
  /** Wordings that a web page may mean for itself. */
  phrasesOffWeb: Phrases,
  /** Wordings that hold only when the app is in front or is named, or no window is open. */
  phrasesInApp: Phrases,
  /** Another window that shows one of these words is taken to be the one meant. */
  yieldsTo: z.array(z.string()).default([]),
  /** With the app in front this is left to its window, as it would open a second one. */
  notInFront: z.boolean().optional(),
  undoable: z.boolean(),
  /** Why the user is asked first, for one that cannot be undone. */
  warning: z.string().optional(),
  /** It changes nothing, and what it prints is the answer. */
  answers: z.boolean().optional(),
  /** It brings up a window, which is waited for. */
  opens: z.boolean().optional(),
  /** A path that must not exist before and must after. Scripts get it as the parameter `target`. */
  creates: z.string().optional(),
  /** A path that must be gone after. */
  removes: z.string().optional(),
  /** A folder that is already at `creates` means that there is nothing to do. */
  keepsFolder: z.boolean().optional(),
  timeoutSeconds: z.number().positive().max(3600).default(20),
  linux: Way.optional(),
  darwin: Way.optional(),
});
export type Recipe = z.infer<typeof RecipeFields>;

export function stepsOf(way: Way | undefined): RecipeStep[] {
  return [way?.run, way?.otherwise, way?.check].filter((step) => step !== undefined);
}

function flawsOf(recipe: Recipe): string[] {
  const { params, linux, darwin } = recipe;
  const steps = [linux, darwin].flatMap(stepsOf);
  const sent = steps.flatMap(({ dbus }) => [dbus?.args].flat(8).filter((arg) => typeof arg === 'string'));
  const templates = [recipe.did, recipe.creates, recipe.removes, linux?.expect, darwin?.expect, ...sent];
  const phrases = [...recipe.phrases, ...recipe.phrasesOffWeb, ...recipe.phrasesInApp];
  let named: string[];
  try {
    const filled = [...templates, ...steps.flatMap(({ command }) => command ?? [])];
    named = [
      ...phrases.flatMap((phrase) => slotsOf(phrase.replaceAll('<app>', 'app'))),
      ...filled.flatMap((text) => placeholdersIn(text ?? '')),
    ];
  } catch (error) {
    return [messageOf(error)];
  }
  return [
    !linux && !darwin && 'give linux, darwin or both',
    stepsOf(linux).some(({ applescript }) => applescript) && 'Linux has no AppleScript',
    ...steps.map(({ command }) => command && flawOfCommand(command)),
    ...sent.map(flawOfArgument),
    ...named.map(
      (name) => !Object.hasOwn(params, name) && !(name === 'target' && recipe.creates) && `{${name}} is not in params`,
    ),
    ...Object.entries(params).map(([name, { type, values }]) => type === 'choice' && !values && `${name} needs values`),
  ].filter((flaw) => typeof flaw === 'string');
}

export const AppEntry = z.object({
  id: Id,
  name: z.string(),
  platform: Platform,
  bundle: BundleId.optional(),
  /** Of its older or App Store editions, which are used where one of them is running, or is the only one installed. */
  otherBundles: z.array(BundleId).optional(),
  /** Other names, by which goals and windows are matched. */
  called: z.array(z.string()).default([]),
  /** It is only scripted while it runs, unless the goal names it. */
  mustRun: z.boolean().optional(),
  /** The start of the D-Bus names of its running instances. The parameter `instance` picks one. */
  instances: z.string().optional(),
  /** Fails where the app cannot be scripted. */
  probe: RecipeStep.optional(),
  /** Prints the folder that its front window shows. */
  folder: RecipeStep.optional(),
  /** Prints `Playing` or `true` for the one in use, among several that would do. */
  active: RecipeStep.optional(),
});
export type AppEntry = z.infer<typeof AppEntry>;

/** One file: apps that are scripted alike, and their recipes. */
export const Book = z.object({
  apps: z.array(AppEntry).min(1),
  recipes: z.array(
    RecipeFields.superRefine((recipe, context) => {
      for (const message of flawsOf(recipe)) context.addIssue({ code: 'custom', message });
    }),
  ),
});
export type Book = z.infer<typeof Book>;
