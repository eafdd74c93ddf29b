import { Type } from 'typebox';
import type { InlineGame } from './captured.ts';
import { Id, Sha256, Tick } from './schemas.ts';

const MAX_IGNORED = 100;

export const ComparisonParams = Type.Object({ a: Id, b: Id });

export const ComparisonQuery = Type.Object({
  t: Type.Optional(Tick),
  against: Type.Optional(Sha256),
  ignore: Type.Optional(Type.Array(Type.String(), { maxItems: MAX_IGNORED })),
});

export type ExportedCartridge = { readonly rules: string; readonly view: string | null } | InlineGame;

/** What an exported HTML file holds. Modules and replay files are in base64. */
export interface ExportedPage {
  readonly title: string;
  /** What it opens with, as the query of a link to the replay's or the comparison's page. */
  readonly query: string;
  readonly cartridges: Readonly<Record<string, ExportedCartridge>>;
  readonly sides: readonly {
    readonly label: string;
    readonly detail: string;
    readonly cartridge: string;
    readonly file: string;
    /** Of a captured replay: which of its game's pages it opens. */
    readonly page?: string | undefined;
    /** It was recorded with this cartridge, so its checkpoints should hold. */
    readonly ownRules: boolean;
  }[];
}
