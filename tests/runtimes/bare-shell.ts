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

globalThis.URL ??= BareUrl as unknown as typeof URL;
// XState reads console.log as it loads, and jsc has no console.
globalThis.console ??= { log: () => {} } as Console;
