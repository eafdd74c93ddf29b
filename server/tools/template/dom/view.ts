import { defineView } from 'retick/view';
import { canGuess, hasWon, LETTERS, type Mark, TICKS_A_LETTER, TRIES, type World } from './rules.ts';
import './view.css';

const KEY_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm⌫'];
const BEST_FIRST: Mark[] = ['right', 'elsewhere', 'absent'];

const keyRow = (row: string): string => [...row].map((key) => `<button type="button">${key}</button>`).join('');
const PAGE = `
  <p role="status"></p>
  <div class="board">${'<span role="img"></span>'.repeat(TRIES * LETTERS)}</div>
  <form>
    <input aria-label="Your guess" placeholder="Five letters" pattern="[A-Za-z]{${LETTERS}}" maxlength="${LETTERS}"
      inputmode="none" autocomplete="off" spellcheck="false" required autofocus>
    <button>Guess</button>
  </form>
  <div class="keys">${KEY_ROWS.map((row) => `<div>${keyRow(row)}</div>`).join('')}</div>`;

export default defineView<World>({
  width: 360,
  height: 540,
  // This view has a field of its own.
  moveForms: false,
  sounds: {
    word_missed: [{ wave: 'triangle', hertz: 330, seconds: 0.1 }],
    word_found: [523, 659, 784].map((hertz, note) => ({ wave: 'sine', hertz, seconds: 0.3, delaySeconds: note / 8 })),
  },
  describe: ({ word }) => (typeof word === 'string' ? word.toUpperCase() : undefined),
  mount(element, { move, live }) {
    element.innerHTML = PAGE;
    const status = element.querySelector('p')!;
    const form = element.querySelector('form')!;
    const field = element.querySelector('input')!;
    const tiles = element.querySelectorAll('span');
    const keys = element.querySelectorAll<HTMLElement>('.keys button');

    // Only a finished guess is a move. What is half typed is not recorded.
    form.hidden = !live;
    form.onsubmit = () => {
      move({ name: 'guess', args: [field.value] });
      form.reset();
    };
    for (const key of keys) {
      // The field keeps the focus, so that Enter still sends the guess.
      key.onmousedown = (event) => event.preventDefault();
      key.onclick = () => {
        const letter = key.textContent;
        field.value = letter === '⌫' ? field.value.slice(0, -1) : (field.value + letter).slice(0, LETTERS);
      };
    }
    keys[keys.length - 1].ariaLabel = 'Delete a letter';

    return {
      // Set everything from the frame, and never add to what was there: the viewer may jump to any tick.
      draw({ world }) {
        const letters = lettersOf(world);
        for (const [index, tile] of tiles.entries()) {
          const { letter = '', mark = '', turn = 0 } = letters[index] ?? {};
          Object.assign(tile, {
            textContent: letter,
            className: mark,
            ariaLabel: `${letter} ${mark}`,
            ariaHidden: !letter,
          });
          // A CSS animation would run on the clock. This runs on ticks, so it pauses and rewinds with the replay.
          tile.style.scale = turn > 0 && turn < 1 ? `1 ${Math.abs(1 - 2 * turn)}` : '';
        }
        for (const key of keys) {
          const marks = letters.filter(({ letter }) => letter === key.textContent).map(({ mark }) => mark);
          key.className = BEST_FIRST.find((mark) => marks.includes(mark)) ?? '';
        }
        if (status.textContent !== statusOf(world)) status.textContent = statusOf(world);
      },
    };
  },
});

/** Every letter on the board, with how far its tile has turned over, from 0 to 1. */
function lettersOf({ guesses, revealTicks }: World): { letter: string; mark: Mark | ''; turn: number }[] {
  const turned = guesses.length * LETTERS - revealTicks / TICKS_A_LETTER;
  return guesses.flatMap(({ word, marks }, row) =>
    marks.map((mark, place) => {
      const turn = Math.max(0, Math.min(1, turned - row * LETTERS - place));
      return { letter: word[place], mark: turn >= 0.5 ? mark : '', turn };
    }),
  );
}

function statusOf(world: World): string {
  const { guesses, revealTicks, secret } = world;
  if (guesses.length === 0) return 'Find the hidden word';
  if (revealTicks > 0 || canGuess(world)) return `${guesses.length} of ${TRIES} guesses used`;
  return hasWon(world) ? `Found in ${guesses.length}` : `The word was ${secret.toUpperCase()}`;
}
