// A resource whose state no walk can see, and which notices every misuse.
export function tapeResource(changes = {}) {
  const live = new Set();
  const counts = { create: 0, load: 0, save: 0 };
  class Tape {
    #cells;
    constructor(cells) {
      this.#cells = cells;
      live.add(this);
    }
    get cells() {
      if (!live.has(this)) throw new Error('used after dispose');
      return this.#cells;
    }
    turn(value) {
      this.cells[value % 5] += this.cells[(value + 1) % 5] * 3 + value;
      return this.cells.reduce((sum, cell) => sum + cell);
    }
  }
  const tape = {
    create: ({ seed }) => ++counts.create && new Tape(Uint8Array.of(seed, 2, 3, 4, 5)),
    // Neither copies, as is usual with a view of WebAssembly's memory.
    save: ({ cells }) => ++counts.save && cells,
    load: (bytes) => ++counts.load && new Tape(bytes),
    dispose(tape) {
      if (!live.delete(tape)) throw new Error('disposed of twice');
    },
    inspect: ({ cells }) => ({ cells: [...cells] }),
    ...changes,
  };
  return { tape, live, counts };
}
