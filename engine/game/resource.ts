export interface ResourceOptions<Setup = Record<string, unknown>> {
  readonly seed: number;
  readonly setup: Setup;
}

/** State that a library owns, such as a physics world. It stays live between ticks. */
export interface Resource<Live = unknown, Setup = Record<string, unknown>> extends Handling<Live> {
  create(options: ResourceOptions<Setup>): Live;
}

interface Handling<Live> {
  /** Awaited once, before anything runs: the place to start WebAssembly. */
  prepare?(): unknown;
  /** All that the future depends on. Checkpoints hash these bytes, so equal states must give equal ones. */
  save(live: Live): Uint8Array;
  load(bytes: Uint8Array): Live;
  dispose?(live: Live): void;
  /** JSON for the inspector, the diff and the view. */
  inspect?(live: Live): unknown;
}

/**
 * A definition's `resources`. `Resources` is inferred from what each `create` returns, but too late for the functions
 * beside it. `Only` is in time for them, in a game with one resource. With several, their parameters are not checked.
 */
export type ResourceDefinitions<Resources, Name extends string, Only, Setup> = {
  readonly [Key in keyof Resources]: { create(options: ResourceOptions<Setup>): Resources[Key] };
} & Record<
  Name,
  // biome-ignore lint/suspicious/noExplicitAny: `unknown` would refuse every use of the parameter
  { create(options: ResourceOptions<Setup>): Only | object } & Handling<NoInfer<IsOne<Name> extends true ? Only : any>>
>;

type IsOne<Name, All = Name> = Name extends unknown ? ([All] extends [Name] ? true : false) : never;

/** Optional unless the game declares some, so that a test may build a context by hand. */
export type WithResources<Resources> = unknown extends Resources
  ? { readonly resources?: unknown }
  : { readonly resources: Readonly<Resources> };
