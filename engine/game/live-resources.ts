import { messageOf, RuleError } from '../base/errors.ts';
import { copy, type Tree, toJson } from '../base/json.ts';
import { hashBytes } from '../numbers/hash.ts';
import type { Game } from './game.ts';
import type { Resource, ResourceOptions } from './resource.ts';
import type { SavedResources, State } from './state.ts';

/** A new run, or a state to go on from. */
export type Origin = ResourceOptions | Pick<State, 'savedResources'>;

/** One run's resources. Whoever opens them disposes of them. Every method throws a `RuleError` that names the resource. */
export class LiveResources {
  /** What the rules get. */
  readonly live: Tree = {};
  /** Set once the game's code has thrown. A library may then refuse to be disposed of, which must not hide that fault. */
  hasFailed = false;
  private readonly game: Game;
  private tick: number;
  private isDisposed = false;
  /** Both are this tick's, and are worked out when first needed. */
  private saved: SavedResources | undefined;
  private inspected: Tree | undefined;

  constructor(game: Game, tick: number, origin: Origin) {
    this.game = game;
    this.tick = tick;
    try {
      this.each('seed' in origin ? 'create' : 'load', (resource, name) => {
        const live = 'seed' in origin ? create(resource, origin) : load(resource, origin.savedResources?.[name]);
        if (!live) throw new Error(`it returned ${live}, and not the resource.`);
        this.live[name] = live;
      });
    } catch (error) {
      this.dispose();
      throw error;
    }
    Object.freeze(this.live);
  }

  /** Call it before the rules of a tick get the resources. */
  beginTick(tick: number): void {
    if (this.isDisposed) throw new Error('This run has been disposed of.');
    this.tick = tick;
    this.saved = this.inspected = undefined;
  }

  /** The same object until the next tick, for reading only. */
  save(): SavedResources {
    this.saved ??= this.saveAfresh();
    return this.saved;
  }

  /** The same object until the next tick, for reading only. */
  inspect(): Tree {
    this.inspected ??= this.each('inspect', (resource, name) => {
      if (!resource.inspect) return describeBytes(this.save()[name]!);
      const json = JSON.stringify(toJson(now(resource.inspect(this.live[name]))));
      if (json === undefined) throw new Error('it must return JSON.');
      // Saving is slow, so a write is looked for only on the ticks that are saved anyway.
      if (this.saved && hashBytes(resource.save(this.live[name])) !== hashBytes(this.saved[name]!))
        throw new Error('it may only read, but save gives other bytes after it than before.');
      return JSON.parse(json);
    });
    return this.inspected;
  }

  /** What a state that is kept holds of them. */
  snapshot(): Pick<State, 'resources' | 'savedResources'> {
    const savedResources = copy(this.save());
    return { resources: copy(this.inspect()), savedResources };
  }

  /** Words for each one's saved bytes. */
  describe(): Record<string, string> {
    return this.each('save', (_, name) => describeBytes(this.save()[name]!));
  }

  hashes(): number[] {
    return Object.values(this.save()).map(hashBytes);
  }

  /** Hands the resources to code that may only read them. They are saved, to see a write, only if it takes one. */
  read<Result>(reader: string, read: (resources: Tree) => Result): Result {
    const taken = new Set<string>();
    const get = (live: Tree, name: string): unknown => {
      if (Object.hasOwn(live, name)) {
        this.save();
        taken.add(name);
      }
      return live[name];
    };
    const result = read(new Proxy(this.live, { get }));
    const after = taken.size > 0 ? this.saveAfresh() : {};
    const changed = [...taken].find((name) => hashBytes(after[name]!) !== hashBytes(this.save()[name]!));
    if (changed) throw new Error(`${reader} changed resources.${changed}, which it may only read.`);
    return result;
  }

  /** The last is the first to go. It does nothing the second time. */
  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    let fault: RuleError | undefined;
    for (const name of Object.keys(this.live).reverse()) {
      try {
        this.game.resources![name]!.dispose?.(this.live[name]);
      } catch (error) {
        fault ??= this.faultOf(name, 'dispose', error);
      }
    }
    if (fault && !this.hasFailed) throw fault;
  }

  private saveAfresh(): SavedResources {
    return this.each('save', (resource, name) => {
      const bytes = now(resource.save(this.live[name]));
      if (!(bytes instanceof Uint8Array)) throw new Error('it must return a Uint8Array.');
      // It may be a view of the library's own memory.
      return new Uint8Array(bytes);
    });
  }

  private each<Result>(step: string, run: (resource: Resource, name: string) => Result): Record<string, Result> {
    if (this.isDisposed) throw new Error('This run has been disposed of.');
    const results: Record<string, Result> = {};
    for (const [name, resource] of Object.entries(this.game.resources!)) {
      try {
        results[name] = run(resource, name);
      } catch (error) {
        this.hasFailed = true;
        throw error instanceof RuleError ? error : this.faultOf(name, step, error);
      }
    }
    return results;
  }

  private faultOf(name: string, step: string, error: unknown): RuleError {
    const cause = new Error(`resources.${name}.${step}: ${messageOf(error)}`, { cause: error });
    return new RuleError(this.game.id, this.tick, cause);
  }
}

function describeBytes(bytes: Uint8Array): string {
  return `${bytes.length} saved bytes, hash ${(hashBytes(bytes) >>> 0).toString(16).padStart(8, '0')}`;
}

function create(resource: Resource, { seed, setup }: ResourceOptions): unknown {
  return now(resource.create({ seed, setup: copy(setup) }));
}

function load(resource: Resource, bytes: unknown): unknown {
  if (!(bytes instanceof Uint8Array)) throw new Error('the state has no Uint8Array for it in savedResources.');
  // The library may keep these bytes as its own.
  return now(resource.load(new Uint8Array(bytes)));
}

function now<Value>(value: Value): Value {
  if (value instanceof Promise) throw new Error('it returned a promise. Only prepare may wait.');
  return value;
}
