/** The parts of the `x11` package that the helper uses; it ships no types. */
declare module 'x11' {
  import type { EventEmitter } from 'node:events';

  /** Returning true says that an error was dealt with. */
  export type Callback<T> = (error: Error | null | undefined, value: T) => boolean;

  export interface XEvent {
    name?: string;
    wid?: number;
    atom?: number;
    message_type?: number;
    data?: number[];
    damage?: number;
    area?: { x: number; y: number; w: number; h: number };
    evtype?: number;
    detail?: number;
  }

  export interface Geometry {
    xPos: number;
    yPos: number;
    width: number;
    height: number;
    borderWidth: number;
    depth: number;
  }

  export interface Segment {
    size: number;
    shmseg: number;
    buffer: Buffer;
    readback(offset: number, length: number): void;
    detach(): void;
  }

  export interface Extensions {
    xtest: { FakeInput(type: number, detail: number, time: number, root: number, x: number, y: number): void };
    xkb: {
      majorOpcode: number;
      GetState(device: number, done: Callback<{ baseMods: number; lockedMods: number; group: number }>): void;
      LatchLockState(device: number, affect: number, locks: number, ...unused: [0, 0, 0, 0, 0, 0]): void;
    };
    xinput: { XISelectEvents(window: number, masks: { deviceId: number; mask: number[] }): void };
    record: {
      CreateContext(id: number, header: number, clients: number[], ranges: object[]): void;
      EnableContext(
        id: number,
        onData: (reply: { category: number; data: Buffer }) => void,
        done: Callback<unknown>,
      ): void;
    };
    shape: { GetRectangles(window: number, kind: number, done: Callback<{ rectangles: number[][] }>): void };
    randr: { majorOpcode: number };
    composite: { majorOpcode: number };
    damage: { Create(id: number, drawable: number, level: number): void; Destroy(id: number): void };
    res: { QueryClientIds(specs: { client: number; mask: number }[], done: Callback<{ value: number[] }[]>): void };
    'screen-saver': { QueryInfo(root: number, done: Callback<{ idle: number }>): void };
    shm: {
      createSegment(size: number, done: Callback<Segment>): void;
      GetImage(
        drawable: number,
        x: number,
        y: number,
        width: number,
        height: number,
        planes: number,
        format: number,
        segment: number,
        offset: number,
        done: Callback<{ size: number }>,
      ): void;
    };
  }

  export interface Client extends EventEmitter {
    stream: EventEmitter & { destroy(): void };
    screenNum: number | string;
    seq_num: number;
    replies: Record<number, [unpack: ((body: Buffer) => unknown) | null, done: Callback<Buffer>]>;
    pack_stream: { put(bytes: Buffer): void; submit(expectsReply?: boolean): void };
    require<Name extends keyof Extensions>(name: Name, done: Callback<Extensions[Name]>): void;
    AllocID(): number;
    ReleaseID(id: number): void;
    QueryExtension(name: string, done: Callback<{ present: number }>): void;
    QueryTree(window: number, done: Callback<{ parent: number; children: number[] }>): void;
    GetWindowAttributes(
      window: number,
      done: Callback<{ klass: number; mapState: number; overrideRedirect: number }>,
    ): void;
    ChangeWindowAttributes(window: number, values: { eventMask: number }): void;
    GetGeometry(window: number, done: Callback<Geometry>): void;
    TranslateCoordinates(
      from: number,
      to: number,
      x: number,
      y: number,
      done: Callback<{ destX: number; destY: number }>,
    ): void;
    GetProperty(
      remove: 0,
      window: number,
      name: number,
      type: 0,
      offset: 0,
      longs: number,
      done: Callback<{ type: number; data: Buffer }>,
    ): void;
    ChangeProperty(mode: 0, window: number, name: number, type: number, format: 32, data: number[]): void;
    GetInputFocus(done: Callback<{ focus: number }>): void;
    SetInputFocus(window: number, revertTo: number): void;
    RaiseWindow(window: number): void;
    FreePixmap(pixmap: number): void;
    GetImage(
      format: number,
      drawable: number,
      x: number,
      y: number,
      width: number,
      height: number,
      planes: number,
      done: Callback<{ data: Buffer }>,
    ): void;
    QueryPointer(root: number, done: Callback<{ rootX: number; rootY: number; keyMask: number }>): void;
    QueryKeymap(done: Callback<Buffer>): void;
    GetKeyboardMapping(first: number, count: number, done: Callback<number[][]>): void;
    GrabKey(
      window: number,
      ownerEvents: 0,
      modifiers: number,
      code: number,
      pointerMode: number,
      keyboardMode: number,
      done: Callback<void>,
    ): void;
    UngrabKey(window: number, code: number, modifiers: number): void;
    GrabKeyboard(window: number, ownerEvents: 0, time: number, pointerMode: number, keyboardMode: number): void;
    UngrabKeyboard(time: number): void;
    GetPointerMapping(done: Callback<number[]>): void;
    GetModifierMapping(done: Callback<number[][]>): void;
    ChangeKeyboardMapping(first: number, perKey: number, keysyms: number[]): void;
    SendClientMessage(to: number, window: number, type: number, format: 32, data: number[], mask?: number): void;
  }

  export interface Setup {
    client: Client;
    screen: { root: number }[];
    resource_mask: number;
  }

  const x11: {
    createClient(options: { display: string }, done: (error: Error | undefined, setup: Setup) => void): Client;
    eventMask: Record<'StructureNotify' | 'SubstructureNotify' | 'PropertyChange', number>;
    keySyms: Record<string, { code: number; description: string | null } | undefined>;
  };
  export default x11;
}
