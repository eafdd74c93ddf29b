import { Counter, Gauge, type Registry } from 'prom-client';

export interface RoomMetrics {
  readonly rooms: Gauge<'phase'>;
  readonly sockets: Gauge<'kind'>;
  readonly unstoredChunks: Gauge;
  readonly matches: Counter;
  readonly desyncs: Counter;
  readonly refusals: Counter<'code'>;
}

export function roomMetrics(registry: Registry): RoomMetrics {
  const metric = (name: string, help: string) => ({ name: `retick_${name}`, help, registers: [registry] });
  return {
    rooms: new Gauge({ ...metric('rooms', 'Rooms that this server runs.'), labelNames: ['phase'] }),
    sockets: new Gauge({
      ...metric('room_sockets', "Players' sockets: to this server's rooms, and passed on to another's."),
      labelNames: ['kind'],
    }),
    unstoredChunks: new Gauge(metric('match_unstored_chunks', 'Seconds of play that wait for the store.')),
    matches: new Counter(metric('matches_total', 'Matches begun.')),
    desyncs: new Counter(metric('match_desyncs_total', "Reports of a player whose game left the others'.")),
    refusals: new Counter({ ...metric('room_refusals_total', 'Sockets that were refused.'), labelNames: ['code'] }),
  };
}
