import { inspect } from 'node:util';
import { appendPath, entriesOf, isPlain, kindOf, stepOf, type Tree } from '../../../engine/base/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { type Bundle, HOST_MODULES, openRules } from '../../../engine/game/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { compileBundle, prepareGame } from '../../cartridges/load.ts';
import { isAuthors, placeOf, readModuleScope } from '../explore/module-scope.ts';

/** One loaded copy of a game, with access to its modules' top-level variables. */
export interface Specimen {
  readonly game: Game;
  variables(): Tree;
}

export interface Variable {
  readonly name: string;
  readonly place: string;
}

const MAX_NAMED_VARIABLES = 4;
const BUNDLE_END = 'return module.exports}';

export class Specimens {
  private readonly cartridge: Cartridge;
  private readonly places = new Map<string, string>();
  private readonly code: string;
  private readonly bundle: Bundle;

  constructor(cartridge: Cartridge) {
    this.cartridge = cartridge;
    for (const [name, node] of readModuleScope(cartridge).declarations) {
      const place = placeOf(cartridge, node);
      if (place) this.places.set(name, place);
    }
    const head = cartridge.rules.slice(0, cartridge.rules.lastIndexOf(BUNDLE_END));
    this.code = `${head}return{default:module.exports.default,variables:()=>({${[...this.places.keys()]}})}}`;
    this.bundle = compileBundle(this.code, cartridge.hash);
  }

  /**
   * Loads a copy with fresh module state. `apart` also compiles it separately, so that running it under immer does not
   * slow the other copies.
   */
  async load(apart = false): Promise<Specimen> {
    const bundle = apart ? compileBundle(this.code, this.cartridge.hash) : this.bundle;
    let exported: ReturnType<Bundle> | undefined;
    const keepExports: Bundle = (require) => {
      exported = bundle(require);
      return exported;
    };
    const game = await prepareGame(openRules(keepExports, this.cartridge.game, HOST_MODULES));
    return { game, variables: (exported as unknown as Specimen).variables };
  }

  /**
   * The author's variables that play has changed. Typed arrays come last, because they are usually harmless scratch
   * space.
   */
  async changedVariables(used: Specimen): Promise<Variable[]> {
    const [now, fresh] = [used.variables(), (await this.load()).variables()];
    const show = (value: unknown): string => inspect(value, { depth: 4, maxArrayLength: 1000 });
    return [...this.places]
      .filter(([name, place]) => isAuthors(place) && now[name] !== used.game && show(now[name]) !== show(fresh[name]))
      .sort(([a], [b]) => Number(ArrayBuffer.isView(now[a])) - Number(ArrayBuffer.isView(now[b])))
      .slice(0, MAX_NAMED_VARIABLES)
      .map(([name, place]) => ({ name, place }));
  }

  /** Each object of the modules that a world could hold, with its path from its variable. */
  constantsOf(specimen: Specimen): Map<object, Variable> {
    const constants = new Map<object, Variable>();
    const add = (value: unknown, name: string, place: string): void => {
      if (typeof value !== 'object' || value === null || constants.has(value) || value === specimen.game) return;
      if (!Array.isArray(value) && !isPlain(value) && !kindOf(value)) return;
      constants.set(value, { name, place });
      for (const [step, child] of stepsOf(value)) add(child, appendPath(name, step), place);
    };
    for (const [name, value] of Object.entries(specimen.variables())) add(value, name, this.places.get(name)!);
    return constants;
  }
}

export function stepsOf(value: object): [string | number, unknown][] {
  return kindOf(value)?.holds === 'numbers' ? [] : [...entriesOf(value)].map(([key, child]) => [stepOf(key), child]);
}
