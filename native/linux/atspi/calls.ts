/** The AT-SPI methods that the helper calls. */
import { member } from '../dbus/connection.ts';
import type { Variant } from '../dbus/wire.ts';

/** A bus name and an object path. */
export type Reference = [name: string, path: string];
export type Extents = [x: number, y: number, width: number, height: number];
export type Pairs<T> = [key: string, value: T][];
/** States, attributes, roles and interfaces, each with its way of matching, then whether to invert. */
export type MatchRule = [number[], number, Pairs<string>, number, number[], number, string[], number, boolean];

export const REGISTRY = 'org.a11y.atspi.Registry';
export const PATH_PREFIX = '/org/a11y/atspi/accessible/';
export const ROOT = `${PATH_PREFIX}root`;
export const NULL_PATH = '/org/a11y/atspi/null';
export const INTERFACE_PREFIX = 'org.a11y.atspi.';
/** The coordinate type for screen coordinates. */
export const SCREEN = 0;
export const WINDOW = 1;

function atspi<Args extends unknown[], Out>(name: string, signature = '') {
  const [owner = '', method = ''] = name.split('.');
  return member<Args, Out>(INTERFACE_PREFIX + owner, method, signature);
}

const PROPERTIES = 'org.freedesktop.DBus.Properties';
export const Get = member<[owner: string, name: string], unknown>(PROPERTIES, 'Get', 'ss');
export const GetAll = member<[owner: string], Pairs<unknown>>(PROPERTIES, 'GetAll', 's');
export const SetProperty = member<[owner: string, name: string, value: Variant], void>(PROPERTIES, 'Set', 'ssv');
/** If nothing has started the bus, no app is on it either. */
export const GetBusAddress = member<[], string>('org.a11y.Bus', 'GetAddress', '', { autoStart: false });

export const RegisterEvent = atspi<[event: string, properties: string[], app: string], void>(
  'Registry.RegisterEvent',
  'sass',
);
export const GetApplicationBusAddress = atspi<[], string>('Application.GetApplicationBusAddress');

export const GetRole = atspi<[], number>('Accessible.GetRole');
export const GetState = atspi<[], number[]>('Accessible.GetState');
export const GetInterfaces = atspi<[], string[]>('Accessible.GetInterfaces');
export const GetAttributes = atspi<[], Pairs<string>>('Accessible.GetAttributes');
export const GetChildren = atspi<[], Reference[]>('Accessible.GetChildren');
export const GetChildAtIndex = atspi<[index: number], Reference>('Accessible.GetChildAtIndex', 'i');
export const GetIndexInParent = atspi<[], number>('Accessible.GetIndexInParent');
export const GetRelationSet = atspi<[], [kind: number, targets: Reference[]][]>('Accessible.GetRelationSet');
export const GetMatches = atspi<[rule: MatchRule, order: number, limit: number, deep: boolean], Reference[]>(
  'Collection.GetMatches',
  '(aiia{ss}iaiiasib)uib',
);

export const GetExtents = atspi<[space: number], Extents>('Component.GetExtents', 'u');
export const GetAccessibleAtPoint = atspi<[x: number, y: number, space: number], Reference>(
  'Component.GetAccessibleAtPoint',
  'iiu',
);
export const Contains = atspi<[x: number, y: number, space: number], boolean>('Component.Contains', 'iiu');
export const GrabFocus = atspi<[], boolean>('Component.GrabFocus');
export const ScrollTo = atspi<[where: number], boolean>('Component.ScrollTo', 'u');

// Never `Action.GetActions`. The bridge fetches three strings for it before it copies any, and a toolkit may free each
// when asked for the next; libdbus then aborts the app over what it finds there.
export const GetActionName = atspi<[index: number], string>('Action.GetName', 'i');
export const GetKeyBinding = atspi<[index: number], string>('Action.GetKeyBinding', 'i');
export const DoAction = atspi<[index: number], boolean>('Action.DoAction', 'i');

export const GetText = atspi<[start: number, end: number], string>('Text.GetText', 'ii');
export const GetAttributeRun = atspi<[offset: number, defaults: boolean], [Pairs<string>, start: number, end: number]>(
  'Text.GetAttributeRun',
  'ib',
);
export const SetCaretOffset = atspi<[offset: number], boolean>('Text.SetCaretOffset', 'i');
export const GetNSelections = atspi<[], number>('Text.GetNSelections');
export const GetSelection = atspi<[index: number], [start: number, end: number]>('Text.GetSelection', 'i');
export const AddSelection = atspi<[start: number, end: number], boolean>('Text.AddSelection', 'ii');
export const RemoveSelection = atspi<[index: number], boolean>('Text.RemoveSelection', 'i');
export const SetSelection = atspi<[index: number, start: number, end: number], boolean>('Text.SetSelection', 'iii');
export const SetTextContents = atspi<[text: string], boolean>('EditableText.SetTextContents', 's');

export const SelectChild = atspi<[index: number], boolean>('Selection.SelectChild', 'i');
export const ClearSelection = atspi<[], boolean>('Selection.ClearSelection');

export const GetCell = atspi<[row: number, column: number], Reference>('Table.GetAccessibleAt', 'ii');
export const GetColumnHeader = atspi<[column: number], Reference>('Table.GetColumnHeader', 'i');
export const GetRowAtIndex = atspi<[index: number], number>('Table.GetRowAtIndex', 'i');
export const GetColumnAtIndex = atspi<[index: number], number>('Table.GetColumnAtIndex', 'i');
export const AddRowSelection = atspi<[row: number], boolean>('Table.AddRowSelection', 'i');

export const GetUri = atspi<[index: number], string>('Hyperlink.GetURI', 'i');
export const GetDocumentAttributes = atspi<[], Pairs<string>>('Document.GetAttributes');
