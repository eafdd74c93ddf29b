// The bot `random` of a captured game. It knows nothing of the game, and sends real key presses and clicks.
import type { Random } from '../../engine/numbers/index.ts';
import type { FrameDetail } from '../protocol/page.ts';
import type { Controls } from './controls.ts';
import type { Tab } from './tab.ts';

/** What gets past a title or a "game over" screen. `button` and `field` are clicks. */
const STARTS = ['Space', 'button', 'field', 'Enter', 'field', 'Digit1', 'field'];
/** It tries them all as the game loads, and then seldom unless the page stands still, since one may also restart a game. */
const OPENING_TICKS = 150;
const TICKS_BETWEEN_STARTS = 120;
const TICKS_BETWEEN_LOOKS = 40;
/** A start button that is drawn on a canvas stands in its middle, at one of about these heights. */
const BUTTON_HEIGHTS = [0.5, 0.8, 0.65, 0.57, 0.73, 0.4, 0.88];
const TICKS_A_STINT = 300;
const BUTTONS =
  'button, [role=button], [onclick], input[type=button], input[type=submit], a:not([href]), a[href^="#"], a[href^="javascript:"], [id*=start i], [id*=play i]:not([id*=player i], [id*=display i]), [class*=button i], [class*=btn i]';
const MAX_BUTTONS = 40;

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export class Bot {
  private readonly tab: Tab;
  private readonly controls: Controls;
  private readonly random: Random;
  /** The tick at which each held key, or the mouse's button, is let go. */
  private readonly held = new Map<string, number>();
  private starts = 0;
  private fieldClicks = 0;
  private seen = { tick: 0, frame: '' };
  private nextStartTick = 5;
  private stint = { untilTick: 0, fires: false };
  private field: Box;

  constructor(tab: Tab, controls: Controls, random: Random) {
    this.tab = tab;
    this.controls = controls;
    this.random = random;
    this.field = { x: 0, y: 0, ...tab.page.viewportSize()! };
  }

  /** Acts, and gives how many ticks should pass before it acts again. */
  async act(tick: number): Promise<number> {
    const { random } = this;
    for (const [key, untilTick] of this.held) if (untilTick <= tick) await this.release(key);
    if (tick >= this.stint.untilTick) this.stint = { untilTick: tick + TICKS_A_STINT, fires: random.int(0, 1) === 1 };
    if (tick >= this.nextStartTick) await this.start(tick);
    if (tick > 0 && !this.held.has('mouse')) await this.play(tick);
    return random.int(3, 10);
  }

  wantsToLook(tick: number): boolean {
    return tick >= this.seen.tick + TICKS_BETWEEN_LOOKS;
  }

  /** A page that has not changed since the last look is on a menu, paused or over. */
  look(tick: number, detail: FrameDetail): void {
    const frame = JSON.stringify(detail);
    if (frame === this.seen.frame) this.nextStartTick = tick;
    this.seen = { tick, frame };
  }

  private async start(tick: number): Promise<void> {
    const start = STARTS[this.starts++ % STARTS.length]!;
    this.nextStartTick = tick + (tick < OPENING_TICKS ? 1 : TICKS_BETWEEN_STARTS);
    if (start !== 'button' && start !== 'field') return this.hold(start, tick + 2);
    this.field =
      (await this.boxesOf('canvas')).sort((a, b) => b.width * b.height - a.width * a.height)[0] ?? this.field;
    const buttons = start === 'button' ? await this.boxesOf(BUTTONS) : [];
    // A start button is mostly the page's first.
    const button = buttons[tick < OPENING_TICKS / 2 ? 0 : this.random.int(0, Math.max(0, buttons.length - 1))];
    await (button
      ? this.point(button, 0.5, 0.5)
      : this.point(this.field, 0.5, BUTTON_HEIGHTS[this.fieldClicks++ % BUTTON_HEIGHTS.length]!));
    await this.hold('mouse', tick + 2);
  }

  private async play(tick: number): Promise<void> {
    const { random, controls } = this;
    const actions = [...controls.actions, ...(this.stint.fires ? ['Space'] : [])];
    const roll = random.float();
    if (roll < 0.3 && controls.usesPointer) {
      await this.point(this.field, random.float(), random.float());
      if (roll < 0.15) await this.hold('mouse', tick + random.int(1, 12));
    } else if (roll > 0.65 && actions.length > 0) await this.hold(random.pick(actions), tick + random.int(1, 8));
    else await this.hold(random.pick(controls.moves), tick + random.int(1, 30));
  }

  /** Playwright reads these in a world of its own, so the page's log holds none of it. */
  private async boxesOf(selector: string): Promise<Box[]> {
    const { page } = this.tab;
    const { width, height } = page.viewportSize()!;
    const found = await page.frames()[1]!.locator(selector).filter({ visible: true }).all();
    const boxes = await Promise.all(found.slice(0, MAX_BUTTONS).map((element) => element.boundingBox()));
    return boxes.flatMap((box) => {
      if (!box) return [];
      const [x, y] = [Math.max(0, box.x), Math.max(0, box.y)];
      const seen = {
        x,
        y,
        width: Math.min(width, box.x + box.width) - x,
        height: Math.min(height, box.y + box.height) - y,
      };
      return seen.width > 0 && seen.height > 0 ? [seen] : [];
    });
  }

  private async point({ x, y, width, height }: Box, across: number, down: number): Promise<void> {
    await this.tab.page.mouse.move(Math.floor(x + across * width), Math.floor(y + down * height));
  }

  private async hold(key: string, untilTick: number): Promise<void> {
    const { keyboard, mouse } = this.tab.page;
    if (this.held.has(key)) await this.release(key);
    this.held.set(key, untilTick);
    await (key === 'mouse' ? mouse.down() : keyboard.down(key));
  }

  private async release(key: string): Promise<void> {
    const { keyboard, mouse } = this.tab.page;
    this.held.delete(key);
    await (key === 'mouse' ? mouse.up() : keyboard.up(key));
  }
}
