import { completeInput, type Input, type InputLayout } from '../../../engine/game/index.ts';

/** Axes by name. */
type Aim = Readonly<Record<string, number>>;

interface Edge {
  readonly player: number;
  readonly button: string;
  readonly isDown: boolean;
  readonly aim?: Aim;
}

/** A longer queue means that ticks cannot keep up with the input, so only what is held now is kept. */
const MAX_WAITING_EDGES = 64;

/**
 * Where every device's input meets. Presses and releases wait in order until a tick takes them,
 * so a tap shorter than a tick still counts, and two quick taps count twice.
 */
export class InputState {
  /** Called when a button goes down. */
  onPress: (button: string) => void = () => {};
  private readonly layout: InputLayout;
  /** For each player and button, the keys, fingers and pads that hold it. */
  private readonly holders: Map<string, Set<string>>[];
  private readonly values: Record<string, boolean | number>[];
  private edges: Edge[] = [];

  /** Axes start where `initial` has them; buttons start released. */
  constructor(layout: InputLayout, initial: readonly Input[]) {
    this.layout = layout;
    this.holders = initial.map(() => new Map(layout.buttons.map((button) => [button, new Set()])));
    this.values = initial.map((input) => ({ ...input }));
    this.skipToPresent();
  }

  /** `source` names the key or finger, since two may hold one button. A press that waits for a tick keeps its `aim`. */
  hold(player: number, button: string, source: string, isDown: boolean, aim?: Aim): void {
    const holders = this.holders[player]?.get(button);
    if (!holders) return;
    const wasDown = holders.size > 0;
    if (isDown) holders.add(source);
    else holders.delete(source);
    if (wasDown === holders.size > 0) return;
    if (this.edges.push({ player, button, isDown, aim }) > MAX_WAITING_EDGES) this.skipToPresent();
    if (isDown) this.onPress(button);
  }

  axis(player: number, axis: string): number {
    return Number(this.values[player]?.[axis]);
  }

  moveAxis(player: number, axis: string, value: number): void {
    const values = this.values[player];
    if (values && Object.hasOwn(this.layout.axes, axis)) values[axis] = value;
  }

  /** Releases the buttons held by sources whose names start with this prefix. By default it releases them all. */
  release(prefix = ''): void {
    this.holders.forEach((buttons, player) => {
      for (const [button, sources] of buttons) {
        for (const source of sources) if (source.startsWith(prefix)) this.hold(player, button, source, false);
      }
    });
  }

  /** Forgets the taps that no tick has taken. */
  skipToPresent(): void {
    this.edges = [];
    this.holders.forEach((buttons, player) => {
      for (const [button, sources] of buttons) this.values[player]![button] = sources.size > 0;
    });
  }

  /** Each player's input for the next tick. */
  take(): Input[] {
    const changed = new Set<string>();
    const aims: (Aim | undefined)[] = [];
    for (let edge = this.edges[0]; edge; edge = this.edges[0]) {
      const name = `${edge.player} ${edge.button}`;
      if (changed.has(name)) break;
      changed.add(name);
      this.values[edge.player]![edge.button] = edge.isDown;
      if (edge.isDown && edge.aim) aims[edge.player] = edge.aim;
      this.edges.shift();
    }
    return this.values.map((values, player) => completeInput(this.layout, { ...values, ...aims[player] }));
  }
}
