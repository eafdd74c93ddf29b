import { LRUCache } from 'lru-cache';
import { quote, RetickError } from '../../../engine/base/index.ts';
import type {
  HeatMap,
  HeatQuery,
  InsightsOffer,
  InsightsQuery,
  MomentHits,
  MomentsQuery,
  RunSummary,
  RunTally,
  SqlAnswer,
  SqlQuery,
  Statecharts,
  WorldArea,
} from '../../protocol/insights.ts';
import { readLabelFilter } from '../../protocol/labels.ts';
import { type PositionProbe, positionProbe, visitorsCopyOf } from '../queries/probe.ts';
import { Questions, questionOf } from '../queries/questions.ts';
import type { Statement, Table } from '../queries/select.ts';
import type { Question } from '../queries/snapshot.ts';
import { DEFAULT_LIMITS, SqlProcess } from '../queries/sql-process.ts';
import type { Caller } from '../replays/caller.ts';
import type { Service } from '../replays/context.ts';
import { type Peer, readersFor } from '../replays/peer.ts';
import { Refusal } from '../replays/refusal.ts';
import { Fills } from './fills.ts';
import { extentStatement, heatStatement, readExtent, readHeat } from './heat.ts';
import { momentsStatement, readMoments } from './moments.ts';
import { readStates, STATE_STATEMENTS } from './states.ts';
import { chartsOf, choicesIn, findSubject } from './subject.ts';
import { readSummary, summaryStatements } from './summary.ts';

export interface Asker {
  readonly caller: Caller;
  readonly peer: Peer;
}

export const MAX_VISITORS_SAMPLED_RUNS = 200;
export const MAX_VISITORS_NEW_PATHS = 6;
const NEW_PATHS_MINUTES = 10;
const MAX_VISITORS_REMEMBERED = 10_000;
const SAMPLE_EVERY_TICKS = 30;
const MAX_ROWS = 100_000;
const MAX_NOTES = 5;

/** The figures of the Insights page. Each answer is from the cache as it is now, and says whether more is coming. */
export class Insights {
  private readonly service: Service;
  private readonly sqlProcess = new SqlProcess({ ...DEFAULT_LIMITS, maxRows: MAX_ROWS });
  private readonly questions: Questions;
  private readonly fills: Fills;
  private readonly newPaths = new LRUCache<string, Set<string>>({
    max: MAX_VISITORS_REMEMBERED,
    ttl: NEW_PATHS_MINUTES * 60_000,
    noUpdateTTL: true,
  });
  private duckDb: Promise<unknown> | undefined;

  constructor(service: Service) {
    this.service = service;
    this.questions = new Questions(service.store, async () => service, this.sqlProcess);
    this.fills = new Fills(this.questions, service.log);
  }

  async offer(game: string, { caller }: Asker): Promise<InsightsOffer> {
    const { title, isServed } = await findSubject(this.service, game);
    const replays = await this.service.store.probes.listCovered({ ...caller, game });
    const problem = await this.needDuckDb(caller).then(
      () => null,
      ({ message }) => message,
    );
    return { title, isServed, problem, ...choicesIn(replays) };
  }

  async summary(game: string, query: InsightsQuery, asker: Asker): Promise<RunSummary> {
    const { cartridge, milestones } = await this.declared(game, query, asker);
    const { tables, tally } = await this.ask(about(game, query, asker), summaryStatements(milestones), query, asker);
    return { tally, cartridge, ...readSummary(tables, milestones) };
  }

  async states(game: string, query: InsightsQuery, asker: Asker): Promise<Statecharts> {
    const charts = await this.declared(game, query, asker);
    const { tables, tally } = await this.ask(about(game, query, asker), STATE_STATEMENTS, query, asker);
    return { tally, machines: readStates(tables, charts) };
  }

  async moments(game: string, query: MomentsQuery, asker: Asker): Promise<MomentHits> {
    await findSubject(this.service, game);
    const { tables, tally } = await this.ask(about(game, query, asker), [momentsStatement(query)], query, asker);
    return { tally, ...readMoments(tables[0]!) };
  }

  async heat(game: string, query: HeatQuery, asker: Asker): Promise<HeatMap> {
    await findSubject(this.service, game);
    if ((query.event === undefined) === (query.path === undefined))
      throw new RetickError('bad_usage', 'A heat map needs either an event or a path.');
    const given = areaOf(query);
    const probe = query.path === undefined ? undefined : await this.probeOf(game, query.path, asker);
    const newest = probe && !asker.caller.seesAll ? MAX_VISITORS_SAMPLED_RUNS : undefined;
    const { audience, only } = about(game, query, asker);
    const question = { audience, only: { ...only, newest }, events: !probe, probe };
    const area = given ?? readExtent((await this.ask(question, [extentStatement(query)], query, asker)).tables[0]!);
    const follow = query.follow || !given;
    const { tables, tally } = await this.ask(question, [heatStatement(query, area)], { follow }, asker);
    return { tally, maxRuns: tally.total === newest ? newest : null, ...readHeat(tables[0]!, area) };
  }

  /** For the operator alone. */
  async sql({ sql, game, follow }: SqlQuery, asker: Asker): Promise<SqlAnswer> {
    const names = await this.sqlProcess.check(sql);
    const question = questionOf(names, { seesAll: true, owners: [], game });
    await this.questions.rehearse(question, sql).catch((error) => {
      if (!names.includes('probe')) throw error;
      throw new RetickError('bad_usage', 'The table probe needs a file. Use: retick query SQL --probe FILE');
    });
    const { tables, tally } = await this.ask(question, [{ sql }], { follow }, asker);
    return { tally, ...tables[0]! };
  }

  close(): Promise<void> {
    return this.questions.close();
  }

  private async declared(game: string, { version }: InsightsQuery, { caller, peer }: Asker) {
    const { cartridge } = await findSubject(this.service, game, version);
    const charts = await chartsOf(this.service.store, readersFor(this.service, peer), cartridge).catch(
      hideFrom(caller),
    );
    return { cartridge, ...charts };
  }

  private async ask(
    question: Question,
    statements: readonly Statement[],
    { follow }: Pick<InsightsQuery, 'follow'>,
    { caller, peer }: Asker,
  ): Promise<{ tables: Table[]; tally: RunTally }> {
    await this.needDuckDb(caller);
    if (!follow) this.fills.begin(question, caller.seesAll ? undefined : peer.sender);
    const playing = await this.fills.isPlaying(question).catch(hideFrom(caller));
    const turn = { client: caller.seesAll ? 'operator' : peer.sender, signal: peer.signal };
    const { result, tally } = await this.questions.answer(question, statements, turn).catch(hideFrom(caller));
    const { reasons, remarks, ...counts } = tally;
    const notes = [
      ...reasons.slice(0, MAX_NOTES).map((reason) => ({ ...reason, skipped: true })),
      ...remarks.slice(0, MAX_NOTES).map((remark) => ({ ...remark, skipped: false })),
    ];
    return { tables: result, tally: { ...counts, playing, notes: caller.seesAll ? notes : [] } };
  }

  /** Each new path plays runs again, so a visitor gets only a few. */
  private async probeOf(game: string, path: string, { caller, peer }: Asker): Promise<PositionProbe> {
    const own = positionProbe(game, path, SAMPLE_EVERY_TICKS);
    if (caller.seesAll) return own;
    const probe = visitorsCopyOf(own);
    if (await this.service.store.probes.get(probe.id)) return probe;
    const asked = this.newPaths.get(peer.sender) ?? new Set();
    if (asked.size >= MAX_VISITORS_NEW_PATHS && !asked.has(probe.id)) {
      const limit = `${MAX_VISITORS_NEW_PATHS} new paths in ${NEW_PATHS_MINUTES} minutes`;
      throw new Refusal(429, 'rate_limited', `A visitor may sample ${limit}. Try again later, or map an event.`);
    }
    this.newPaths.set(peer.sender, asked.add(probe.id));
    return probe;
  }

  private async needDuckDb({ seesAll }: Caller): Promise<void> {
    this.duckDb ??= this.sqlProcess.check('select 1');
    await this.duckDb.catch((error) => {
      this.duckDb = undefined;
      const advice = 'Its operator can add it with: npm install @duckdb/node-api';
      throw new Refusal(501, 'no_duckdb', seesAll ? error.message : `This server lacks DuckDB. ${advice}`);
    });
  }
}

/** The events of the runs that the caller could list, and that pass the filters. */
function about(game: string, query: InsightsQuery, { caller: { seesAll, owners } }: Asker): Question {
  const { version, since, until, playedBy, label = [] } = query;
  const labels = label.map((text) => {
    const pair = readLabelFilter(text);
    if (pair) return pair;
    throw new RetickError('bad_usage', `${quote(text)} is no label. A label is written as in build=1.4.2.`);
  });
  const audience = { seesAll, owners: seesAll ? [] : owners, game };
  return { audience, only: { version, since, until, playedBy, labels }, events: true };
}

function areaOf({ left = 0, top = 0, width, height }: HeatQuery): WorldArea | undefined {
  if (width === undefined && height === undefined) return undefined;
  if (width !== undefined && height !== undefined) return { left, top, width, height };
  throw new RetickError('bad_usage', "Give both of the area's width and height, or neither.");
}

/** A message from DuckDB, or from a game, may name the operator's files. An unknown error goes only to the log. */
function hideFrom({ seesAll }: Caller): (error: unknown) => never {
  return (error) => {
    const isHidden = !seesAll && error instanceof RetickError;
    throw isHidden ? new Error('A figure could not be computed.', { cause: error }) : error;
  };
}
