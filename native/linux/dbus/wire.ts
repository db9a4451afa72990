/**
 * The D-Bus wire format. One read of a window is thousands of tiny calls, and a general library spends longer on each
 * than the app does (`npm run bench tree` shows both), so signatures are compiled once and messages share one buffer.
 */
export interface Variant {
  signature: string;
  value: unknown;
}

interface Type {
  code: string;
  members: Type[];
}

/** Where a value of each type starts. Those not listed start on a multiple of 4. */
const ALIGNMENT: Record<string, number> = { y: 1, g: 1, v: 1, n: 2, q: 2, x: 8, t: 8, d: 8, '(': 8, '{': 8 };
const compiled = new Map<string, Type[]>();

function compile(signature: string): Type[] {
  const known = compiled.get(signature);
  if (known) return known;
  let at = 0;
  const next = (): Type => {
    const code = signature[at++];
    if (code === undefined) throw new Error(`The D-Bus signature '${signature}' is cut short.`);
    const members: Type[] = code === 'a' ? [next()] : [];
    if (code === '(' || code === '{') {
      while (signature[at] !== ')' && signature[at] !== '}') members.push(next());
      at++;
    }
    return { code, members };
  };
  const types: Type[] = [];
  while (at < signature.length) types.push(next());
  compiled.set(signature, types);
  return types;
}

/** Reads one message. Structs and dictionary entries become arrays, and a variant becomes its value. */
export class Reader {
  readonly #bytes: Buffer;
  readonly #view: DataView;
  readonly #little: boolean;
  at = 0;

  constructor(bytes: Buffer, little = true) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#little = little;
  }

  read(signature: string): unknown[] {
    return compile(signature).map((type) => this.#value(type));
  }

  align(size: number): void {
    this.at = (this.at + size - 1) & -size;
  }

  #take(size: number): number {
    this.align(size);
    this.at += size;
    return this.at - size;
  }

  #text(length: number): string {
    this.at += length + 1;
    return this.#bytes.toString('utf8', this.at - length - 1, this.at - 1);
  }

  #value({ code, members }: Type): unknown {
    const view = this.#view;
    const little = this.#little;
    switch (code) {
      case 'y':
        return view.getUint8(this.at++);
      case 'b':
        return view.getUint32(this.#take(4), little) !== 0;
      case 'n':
        return view.getInt16(this.#take(2), little);
      case 'q':
        return view.getUint16(this.#take(2), little);
      case 'i':
        return view.getInt32(this.#take(4), little);
      case 'u':
      case 'h':
        return view.getUint32(this.#take(4), little);
      case 'x':
        return Number(view.getBigInt64(this.#take(8), little));
      case 't':
        return Number(view.getBigUint64(this.#take(8), little));
      case 'd':
        return view.getFloat64(this.#take(8), little);
      case 's':
      case 'o':
        return this.#text(view.getUint32(this.#take(4), little));
      case 'g':
        return this.#text(view.getUint8(this.at++));
      case 'v':
        return this.read(this.#text(view.getUint8(this.at++)))[0];
      case 'a': {
        const [element] = members as [Type];
        const length = view.getUint32(this.#take(4), little);
        this.align(ALIGNMENT[element.code] ?? 4);
        const values: unknown[] = [];
        for (const end = this.at + length; this.at < end; ) values.push(this.#value(element));
        return values;
      }
      default:
        if (members.length === 0) throw new Error(`'${code}' is not a D-Bus type.`);
        this.align(8);
        return members.map((member) => this.#value(member));
    }
  }
}

/** Holds about a hundred calls; it grows when more are written at once. */
const FIRST_CAPACITY = 16 * 1024;

/** Writes little-endian messages one after another. */
export class Writer {
  #bytes = Buffer.alloc(FIRST_CAPACITY);
  /** Where the current message starts; alignment counts from there. */
  #base = 0;
  #at = 0;

  get length(): number {
    return this.#at - this.#base;
  }

  begin(): void {
    this.#base = this.#at;
  }

  /** Takes back the current message. */
  discard(): void {
    this.#bytes.fill(0, this.#base, this.#at);
    this.#at = this.#base;
  }

  /** All that was written since the last drain. */
  drain(): Buffer {
    const written = Buffer.from(this.#bytes.subarray(0, this.#at));
    this.#base = 0;
    this.discard();
    return written;
  }

  write(signature: string, values: readonly unknown[]): void {
    for (const [index, type] of compile(signature).entries()) this.#value(type, values[index]);
  }

  raw(bytes: Buffer): void {
    const at = this.#reserve(bytes.length, 1);
    this.#bytes.set(bytes, at);
  }

  patch(offset: number, value: number): void {
    this.#bytes.writeUInt32LE(value, this.#base + offset);
  }

  align(size: number): void {
    this.#reserve(0, size);
  }

  #reserve(size: number, alignment = size): number {
    const start = this.#base + ((this.length + alignment - 1) & -alignment);
    this.#at = start + size;
    if (this.#at > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], this.#at * 2);
    return start;
  }

  #text(text: string, lengthBytes: number): void {
    // A peer answers a NUL inside a string by closing the connection.
    if (text.includes('\0')) throw new RangeError('Text cannot hold a NUL character.');
    const length = Buffer.byteLength(text);
    const at = this.#reserve(lengthBytes + length + 1, lengthBytes);
    this.#bytes.writeUIntLE(length, at, lengthBytes);
    this.#bytes.write(text, at + lengthBytes);
  }

  #value({ code, members }: Type, value: unknown): void {
    if (code === 's' || code === 'o' || code === 'g') {
      this.#text(String(value), code === 'g' ? 1 : 4);
    } else if (code === 'v') {
      const variant = value as Variant;
      this.#text(variant.signature, 1);
      this.write(variant.signature, [variant.value]);
    } else if (code === 'a') {
      const [element] = members as [Type];
      const lengthAt = this.#reserve(4);
      this.align(ALIGNMENT[element.code] ?? 4);
      const start = this.#at;
      for (const item of value as unknown[]) this.#value(element, item);
      this.#bytes.writeUInt32LE(this.#at - start, lengthAt);
    } else if (members.length > 0) {
      this.align(8);
      for (const [index, member] of members.entries()) this.#value(member, (value as unknown[])[index]);
    } else {
      const at = this.#reserve(ALIGNMENT[code] ?? 4);
      if (code === 'd') this.#bytes.writeDoubleLE(Number(value), at);
      else if (code === 'i') this.#bytes.writeInt32LE(Number(value), at);
      else if (code === 'u' || code === 'b') this.#bytes.writeUInt32LE(Number(value), at);
      else if (code === 'y') this.#bytes.writeUInt8(Number(value), at);
      else throw new Error(`The D-Bus type '${code}' cannot be written.`);
    }
  }
}
