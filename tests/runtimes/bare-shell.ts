// The jsc and js shells have no URL, which the schema validator uses to name a schema's parts.
class BareUrl {
  hash: string;
  private readonly base: string;

  constructor(url: string, base = '') {
    const [path = '', hash] = url.split('#');
    this.base = path || String(base).split('#')[0]!;
    this.hash = hash ? `#${hash}` : '';
  }

  get href(): string {
    return this.base + this.hash;
  }
}

// Nor have they these, which the code that wasm-bindgen writes makes as it loads. Both know only UTF-8.
class BareDecoder {
  decode(bytes = new Uint8Array()): string {
    return decodeURIComponent(Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''));
  }
}

class BareEncoder {
  encode(text = ''): Uint8Array {
    const bytes = encodeURIComponent(text).match(/%..|./g) ?? [];
    return Uint8Array.from(bytes, (byte) =>
      byte.length > 1 ? Number.parseInt(byte.slice(1), 16) : byte.charCodeAt(0),
    );
  }
}

globalThis.TextDecoder ??= BareDecoder as unknown as typeof TextDecoder;
globalThis.TextEncoder ??= BareEncoder as unknown as typeof TextEncoder;
globalThis.URL ??= BareUrl as unknown as typeof URL;
// XState reads console.log as it loads, and jsc has no console.
globalThis.console ??= { log: () => {} } as Console;
