import { isPresence } from '../game/presence.ts';
import { contentOf } from '../replay/entries.ts';
import { commandsBetween } from '../replay/log.ts';
import type { CommandEntry, InputEntry, Script } from '../replay/types.ts';
import { equal } from './equal.ts';

/** The ticks, in order, on which two logs go from asking the same of the game to asking something else. */
export function ticksWhereLogsPart(a: Script, b: Script): number[] {
  const lastTick = Math.min(a.ticks, b.ticks);
  const ticks = new Set([...inputsPart(a.inputs, b.inputs), ...commandsPart(a, b)]);
  return [...ticks].filter((tick) => tick <= lastTick).sort((one, other) => one - other);
}

function inputsPart(a: readonly InputEntry[], b: readonly InputEntry[]): number[] {
  if (a === b) return [];
  const ticks: number[] = [];
  const sides = [a, b].map((entries) => ({ entries, index: 0, holding: new Map<number, string>() }));
  for (;;) {
    const tick = Math.min(...sides.map(({ entries, index }) => entries[index]?.tick ?? Infinity));
    if (tick === Infinity) return ticks;
    const players: number[] = [];
    for (const side of sides) {
      for (let entry = side.entries[side.index]; entry?.tick === tick; entry = side.entries[++side.index]) {
        side.holding.set(entry.player, contentOf(entry));
        players.push(entry.player);
      }
    }
    if (players.some((player) => (sides[0]!.holding.get(player) ?? '') !== (sides[1]!.holding.get(player) ?? '')))
      ticks.push(tick);
  }
}

function commandsPart(a: Script, b: Script): number[] {
  const [left, right] = [groupByTick(a), groupByTick(b)];
  return [...left.keys(), ...right.keys()].filter((tick) => !equal(left.get(tick), right.get(tick)));
}

function groupByTick(script: Script): Map<number, CommandEntry[]> {
  const groups = new Map<number, CommandEntry[]>();
  const away = new Set<unknown>();
  for (let command of commandsBetween(script, 0, script.ticks)) {
    if (isPresence(command)) {
      // Whether input was late asks nothing of the game.
      const [player, status] = command.args;
      const isAway = status === 'away';
      if (isAway === away.has(player)) continue;
      away[isAway ? 'add' : 'delete'](player);
      command = { ...command, args: [player, isAway] };
    }
    if (!groups.has(command.tick)) groups.set(command.tick, []);
    groups.get(command.tick)!.push(command);
  }
  return groups;
}
