import { Type } from 'typebox';
import { GameParams } from '../../protocol/games.ts';
import {
  HeatMap,
  HeatQuery,
  InsightsOffer,
  InsightsQuery,
  MomentHits,
  MomentsQuery,
  RunSummary,
  SqlAnswer,
  SqlQuery,
  Statecharts,
} from '../../protocol/insights.ts';
import { answers } from '../../protocol/schemas.ts';
import { Insights } from '../insights/insights.ts';
import { asCsv } from '../queries/table.ts';
import { needSeesAll } from './access.ts';
import { costly, type Routes } from './context.ts';

export const insightsRoutes: Routes = async (app, { service, options }) => {
  const insights = new Insights(service);
  app.addHook('preClose', () => insights.close());

  const figures = <Query, Answer>(summary: string, querystring: Query, answer: Answer) => ({
    config: costly(options),
    schema: { summary, params: GameParams, querystring, response: answers({ 200: answer }) },
  });

  app.get(
    '/api/games/:game/insights',
    figures("What a game's runs can be filtered by", Type.Object({}), InsightsOffer),
    (request) => insights.offer(request.params.game, request),
  );

  app.get(
    '/api/games/:game/insights/summary',
    figures('The funnel of milestones, how long runs last, and the kinds of event', InsightsQuery, RunSummary),
    (request) => insights.summary(request.params.game, request.query, request),
  );

  app.get(
    '/api/games/:game/insights/heat',
    figures('A heat map of an event, or of a sampled position', HeatQuery, HeatMap),
    (request) => insights.heat(request.params.game, request.query, request),
  );

  app.get(
    '/api/games/:game/insights/moments',
    figures('The moments at which one event is near another', MomentsQuery, MomentHits),
    (request) => insights.moments(request.params.game, request.query, request),
  );

  app.get(
    '/api/games/:game/insights/states',
    figures('How many runs reached each state, and the time spent there', InsightsQuery, Statecharts),
    (request) => insights.states(request.params.game, request.query, request),
  );

  app.post(
    '/api/query',
    {
      onRequest: async ({ caller }) => needSeesAll(caller),
      schema: {
        summary: 'Run one SELECT, for the operator. With the format `csv`, the answer is that text',
        body: SqlQuery,
        response: answers({ 200: SqlAnswer }),
      },
    },
    async (request, reply) => {
      const answer = await insights.sql(request.body, request);
      if (request.body.format !== 'csv') return answer;
      // Text is sent as it is, past the schema.
      return reply.type('text/csv; charset=utf-8').send(asCsv(answer) as never);
    },
  );
};
