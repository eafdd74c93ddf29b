import { hashValue } from '../../engine/numbers/index.ts';
import { BUNDLE_PREFIX, type Cartridge } from './cartridge.ts';

/** One build of a view. A cartridge is named by its rules, so it may have had several. */
export interface ViewBuild {
  /** The number by which a view's crash names it. */
  readonly id: number;
  readonly code: string;
  readonly sourceMap: string;
}

/** Undefined unless the cartridge has come straight from a build. */
export function viewBuildOf({ view, viewSourceMap }: Cartridge): ViewBuild | undefined {
  return view && viewSourceMap ? { id: viewIdOf(view), code: view, sourceMap: viewSourceMap } : undefined;
}

/** Covers the module's one function, which is all of it that a page can read. */
export function viewIdOf(code: string): number {
  return hashValue(code.slice(BUNDLE_PREFIX.length).trim()) >>> 0;
}
