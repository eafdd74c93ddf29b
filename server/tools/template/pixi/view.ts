import { Application, Assets, Graphics, Sprite, Text } from 'pixi.js';
import { defineView } from 'retick/view';
import gemImage from './gem.svg';
import {
  BALL_RADIUS,
  CEILING,
  HEIGHT,
  isOver,
  newWorld,
  PADDLE_REACH,
  PADDLE_Y,
  SPARK_TICKS,
  WIDTH,
  type World,
} from './rules.ts';

const ROW_COLOURS = [0xff6fa5, 0xff9d66, 0xffd866, 0x6fe3c1, 0x7fb4ff];

export default defineView<World>({
  width: WIDTH,
  height: HEIGHT,
  sounds: {
    ball_returned: [{ wave: 'triangle', hertz: 220, seconds: 0.06 }],
    gem_broken: ({ streak }) => [{ wave: 'sine', hertz: 520 + 70 * Number(streak), seconds: 0.18 }],
    ball_lost: [{ wave: 'sawtooth', hertz: 200, toHertz: 70, seconds: 0.4, volume: 0.4 }],
  },
  async mount(element) {
    const app = new Application();
    // Retick calls `draw` when there is something new, so Pixi's own loop can stay off.
    await app.init({ width: WIDTH, height: HEIGHT, background: 0x221845, autoDensity: true, autoStart: false });
    element.append(app.canvas);

    const texture = await Assets.load({ src: gemImage, data: { resolution: 4 } });
    const gems = newWorld().gems.map(
      ({ x, y, row }) => new Sprite({ texture, x, y, anchor: 0.5, tint: ROW_COLOURS[row] }),
    );
    const paddle = new Graphics({ y: PADDLE_Y }).roundRect(-PADDLE_REACH, 0, 2 * PADDLE_REACH, 10, 5).fill(0xe9e2ff);
    const ball = new Graphics().circle(0, 0, 2 * BALL_RADIUS).fill('#ffffff22');
    ball.circle(0, 0, BALL_RADIUS).fill(0xffffff);
    for (const shape of [paddle, ball]) shape.cacheAsTexture({ resolution: 4, antialias: true });
    const effects = new Graphics();
    const [score, headline, hint] = [label(18, CEILING / 2), label(26, 236), label(13, 264)];
    app.stage.addChild(cave(), ...gems, effects, paddle, ball, score, headline, hint);

    return {
      resize: (scale) => app.renderer.resize(WIDTH, HEIGHT, scale),
      // Set everything from the frame, and never add to what was there: the viewer may jump to any tick.
      draw({ world }) {
        for (const [id, sprite] of gems.entries()) sprite.visible = world.gems.some((gem) => gem.id === id);
        paddle.x = world.paddleX;
        ball.position.set(world.ball.x, world.ball.y);
        drawEffects(effects, world);
        score.text = world.score;
        [headline.text, hint.text] = wordsFor(world);
        app.render();
      },
      dispose: () => app.destroy(true, true),
    };
  },
});

function cave(): Graphics {
  const rock = new Graphics();
  for (let shard = 0; shard < 14; shard++) {
    const [x, height] = [shard * 37, 40 + ((shard * shard * 29) % 70)];
    rock
      .poly([x - 26, HEIGHT, x - 12, HEIGHT - height + 16, x, HEIGHT - height, x + 28, HEIGHT])
      .fill(shard % 2 ? 0x2a1e55 : 0x312463);
  }
  return rock.rect(0, 0, WIDTH, CEILING).fill(0x140f2e);
}

function label(fontSize: number, y: number): Text {
  const style = { fontFamily: 'system-ui, sans-serif', fontWeight: '600', fontSize, fill: 0xf4f1ff } as const;
  return new Text({ style, x: WIDTH / 2, y, anchor: 0.5 });
}

/** A view may use Math.sin freely: nothing that it works out reaches the rules. */
function drawEffects(effects: Graphics, { sparks, lives }: World): void {
  effects.clear();
  for (const { id, x, y, row, ageTicks } of sparks) {
    const age = ageTicks / SPARK_TICKS;
    for (let ray = 0; ray < 9; ray++) {
      const [angle, reach] = [id + ray * 0.7, 8 + age * (24 + (ray % 3) * 12)];
      effects.star(x + reach * Math.cos(angle), y + reach * Math.sin(angle) + 20 * age * age, 4, 5, 2);
    }
    effects.fill({ color: ROW_COLOURS[row], alpha: 1 - age });
  }
  for (let life = 0; life < lives; life++) effects.circle(WIDTH - 20 - 16 * life, CEILING / 2, 5).fill(0xe9e2ff);
}

function wordsFor(world: World): [string, string] {
  if (isOver(world)) return [world.lives > 0 ? 'Not a gem left' : 'Out of balls', `${world.score} points`];
  return world.isServed ? ['', ''] : ['Break every gem', 'Enter serves, the arrow keys move'];
}
