import { ImpactReport } from '../../protocol/impact.ts';
import { answers, IdParams } from '../../protocol/schemas.ts';
import { readReport } from '../impact/report.ts';
import { Refusal } from '../replays/refusal.ts';
import { originOf } from './access.ts';
import { costly, type Routes } from './context.ts';

export const impactRoutes: Routes = async (app, { service, options }) => {
  app.get(
    '/api/impact/:id',
    {
      config: costly(options),
      schema: {
        summary: 'An impact report, as far as it has run',
        params: IdParams,
        response: answers({ 200: ImpactReport }),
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
