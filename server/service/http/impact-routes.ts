import { type Static, Type } from 'typebox';
import { answers, IdParams, orNull } from '../../protocol/schemas.ts';
import type { ImpactReport } from '../../protocol/types.ts';
import { readReport } from '../impact/report.ts';
import { Refusal } from '../replays/refusal.ts';
import { originOf } from './access.ts';
import { costly, type Routes } from './context.ts';

const Text = Type.String();
const Count = Type.Integer();
const CHANGED = { state: Count, behaviour: Count, crash: Count };

const Example = Type.Object({
  id: orNull(Text),
  url: orNull(Text),
  goldenCommand: orNull(Text),
  ticks: Count,
  tick: Count,
  change: orNull(Type.Object({ path: Text, a: orNull(Text), b: orNull(Text) })),
  message: orNull(Text),
});

const Group = Type.Object({
  class: Type.Enum(['state', 'behaviour', 'crash', 'skipped']),
  field: Text,
  states: Type.Array(Text),
  count: Count,
  example: Example,
});

const ReportFields = Type.Object({
  id: Text,
  url: Text,
  game: Text,
  gameTitle: Text,
  tickRate: Count,
  against: Type.Object({ hash: Text, version: Count }),
  ignore: Type.Array(Text),
  selection: Text,
  createdAt: Type.String({ format: 'date-time' }),
  total: Count,
  done: Count,
  changed: Count,
  counts: Type.Object({ identical: Count, ...CHANGED, skipped: Count }),
  groups: Type.Array(Group),
  moreGroups: Count,
  onsets: Type.Object({ spanTicks: Count, spans: Type.Array(Type.Object(CHANGED)) }),
  caveat: Text,
});

/** Fails to compile if the schema lacks one of the type's fields. */
type Checked<Fields extends ImpactReport> = Fields extends unknown ? ImpactReport : never;

const Report = Type.Unsafe<Checked<Static<typeof ReportFields>>>(ReportFields);

export const impactRoutes: Routes = async (app, { service, options }) => {
  app.get(
    '/api/impact/:id',
    {
      config: costly(options),
      schema: {
        summary: 'An impact report, as far as it has run',
        params: IdParams,
        response: answers({ 200: Report }),
      },
    },
    async (request) => {
      const reader = { ...request.caller, origin: originOf(request, options) };
      const report = await readReport(service.store, request.params.id, reader);
      if (report) return report;
      throw new Refusal(
        404,
        'not_found',
        'There is no report with this link. It may be mistyped, or in another store.',
      );
    },
  );
};
