import { Type } from 'typebox';
import { Id, Sha256, Tick } from './schemas.ts';

const MAX_IGNORED = 100;

export const ComparisonParams = Type.Object({ a: Id, b: Id });

export const ComparisonQuery = Type.Object({
  t: Type.Optional(Tick),
  against: Type.Optional(Sha256),
  ignore: Type.Optional(Type.Array(Type.String(), { maxItems: MAX_IGNORED })),
});

/** What an exported HTML file holds. Modules and replay files are in base64. */
export interface ExportedPage {
  readonly title: string;
  /** What it opens with, as the query of a link to the replay's or the comparison's page. */
  readonly query: string;
  readonly cartridges: Readonly<Record<string, { readonly rules: string; readonly view: string | null }>>;
  readonly sides: readonly {
    readonly label: string;
    readonly detail: string;
    readonly cartridge: string;
    readonly file: string;
    /** It was recorded with this cartridge, so its checkpoints should hold. */
    readonly ownRules: boolean;
  }[];
}
