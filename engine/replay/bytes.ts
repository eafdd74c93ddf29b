import { RetickError } from '../base/errors.ts';

const MAX_VARINT_BYTES = 5;

export function damaged(cause: string): RetickError {
  return new RetickError('damaged_file', `This replay is damaged: ${cause}.`);
}

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export class ByteWriter {
  private buffer = new Uint8Array(64);
  private length = 0;

  bytes(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** Little-endian. */
  fixed(value: number, size: number): this {
    this.reserve(size);
    for (let index = 0; index < size; index++) this.buffer[this.length++] = value >>> (8 * index);
    return this;
  }

  /** Seven bits a byte, the lowest first. */
  varint(value: number): this {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.fixed(rest | 0x80, 1);
    return this.fixed(rest, 1);
  }

  signed(value: number): this {
    return this.varint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.buffer.slice(0, this.length);
  }

  private reserve(size: number): void {
    if (this.length + size <= this.buffer.length) return;
    const larger = new Uint8Array(Math.max(this.buffer.length * 2, this.length + size));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

export class ByteReader {
  offset = 0;
  private readonly source: Uint8Array;

  constructor(source: Uint8Array) {
    this.source = source;
  }

  get remaining(): number {
    return this.source.length - this.offset;
  }

  bytes(size: number): Uint8Array {
    this.need(size);
    this.offset += size;
    return this.source.subarray(this.offset - size, this.offset);
  }

  fixed(size: number): number {
    this.need(size);
    let value = 0;
    for (let index = 0; index < size; index++) value |= this.source[this.offset++]! << (8 * index);
    return value >>> 0;
  }

  varint(): number {
    let value = 0;
    for (let index = 0, scale = 1; index < MAX_VARINT_BYTES; index++, scale *= 128) {
      const byte = this.fixed(1);
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw damaged('a number runs on without end');
  }

  signed(): number {
    const folded = this.varint();
    return folded % 2 === 1 ? -(folded + 1) / 2 : folded / 2;
  }

  private need(size: number): void {
    if (size > this.remaining) throw damaged('a chunk is shorter than its contents');
  }
}
