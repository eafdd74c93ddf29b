import { defineView } from 'retick/view';
import { box, drawBalloon, drawHouse, drawRock, drawSplash, oval, shape } from './art.ts';
import type { Inspected } from './physics.ts';
import type { Charts } from './scene.ts';
import { HOUSE_HEIGHT, HOUSES, LIVES, ROCK, ROPE, type World } from './world.ts';

type Canvas = CanvasRenderingContext2D;

const WIDTH = 480;
const HEIGHT = 360;
const SEA_Y = 322;

export default defineView<World, Charts, Inspected>({
  width: WIDTH,
  height: HEIGHT,
  sounds: {
    house_dropped: [{ wave: 'triangle', hertz: 520, toHertz: 260, seconds: 0.15, volume: 0.4 }],
    house_built: ({ points }) => [{ wave: 'sine', hertz: 330 * 2 ** (Number(points) / 12), seconds: 0.3 }],
    house_sank: [{ wave: 'noise', hertz: 1200, toHertz: 200, seconds: 0.6, volume: 0.5 }],
    day_ended: [392, 494, 587, 784].map((hertz, note) => ({ hertz, seconds: 0.4, delaySeconds: note / 7 })),
  },
  // Paint from the state alone and keep nothing between frames: the viewer may jump to any tick.
  draw(canvas, { world, tick, machines, resources }) {
    const bodyOf = (id: number) => resources.physics.bodies.find((body) => body.id === id)!;
    const dusk = (world.lift - ROCK.height) / (HOUSES * HOUSE_HEIGHT);
    const zoom = Math.min(27, (SEA_Y - 14) / (world.lift + 7.6));
    const at = ({ x = 0, y = 0, angle = 0 }, draw: () => void): void => {
      canvas.save();
      canvas.transform(zoom, 0, 0, -zoom, WIDTH / 2 + x * zoom, SEA_Y - y * zoom);
      canvas.rotate(angle);
      draw();
      canvas.restore();
    };

    drawSky(canvas, dusk, tick);
    at({}, () => drawRock(canvas));
    for (const house of world.houses) {
      const isHanging = house.number === world.built && machines.matches('scene', 'playing.aiming');
      at(bodyOf(house.id), () => {
        if (isHanging) box(canvas, '#4a2f35', -0.03, 0, 0.06, ROPE);
        drawHouse(canvas, house, house.landed);
      });
    }
    at({ ...bodyOf(world.balloon.id), angle: -world.balloon.speed / 25 }, () => drawBalloon(canvas));
    const { splash } = world;
    if (splash) at(splash, () => drawSplash(canvas, (tick - splash.tick) / 60));
    drawSea(canvas, tick);

    if (machines.matches('scene', 'title')) {
      for (const [number, x] of [-0.2, 0.3].entries())
        at({ x, y: ROCK.height + HOUSE_HEIGHT * (number + 0.5) }, () =>
          drawHouse(canvas, { width: 2.4, number }, true),
        );
      write(canvas, 'Seastack', 322, 94, 44);
      write(canvas, 'Build a town by balloon.', 322, 120, 13);
      write(canvas, 'Each house scores its height.', 322, 138, 13);
      write(canvas, 'Left and right steer. Press Drop (Space) to start.', WIDTH / 2, 349, 12);
      return;
    }
    write(canvas, String(world.score), 38, 40, 28);
    write(canvas, `${world.built} of ${HOUSES}`, 38, 56, 11);
    for (let life = 0; life < LIVES; life++)
      oval(canvas, life < world.lives ? '#fff6e8' : '#fff6e833', WIDTH - 56 + 16 * life, 28, 5);
    if (machines.matches('scene', 'over')) {
      const ending = world.lives > 0 ? `A town ${Math.round(world.top)} metres tall` : 'The sea wins';
      write(canvas, ending, WIDTH / 2, 351, 16);
    }
  },
});

/** The sun sets as the town rises. */
function drawSky(canvas: Canvas, dusk: number, tick: number): void {
  const sky = canvas.createLinearGradient(0, -300 + 300 * dusk, 0, SEA_Y + 60 * dusk);
  for (const [stop, colour] of ['#12143a', '#2c3478', '#4f62ad', '#c98aa8', '#ffcf96'].entries())
    sky.addColorStop(stop / 4, colour);
  canvas.fillStyle = sky;
  canvas.fillRect(0, 0, WIDTH, HEIGHT);
  for (let star = 1; star < 50; star++)
    box(canvas, `rgba(255, 255, 255, ${dusk.toFixed(2)})`, (star * star * 37) % 479, star ** 3 % 173, 1, 1);
  for (const radius of [52, 38]) oval(canvas, '#fff0c022', 384, 250 + 70 * dusk, radius);
  oval(canvas, '#fff0c0', 384, 250 + 70 * dusk, 25);
  for (let cloud = 1; cloud < 5; cloud++) {
    const x = ((cloud * 197 + (tick * cloud) / 40) % (WIDTH + 120)) - 110;
    shape(canvas, '#ffffff24', `M${x} ${cloud * 62}a12 12 0 0 1 18 -11a20 20 0 0 1 38 -5a16 16 0 0 1 28 16z`);
  }
  shape(canvas, '#8f6f9f88', `M0 ${SEA_Y}v-34l36 -18l38 24l26 -6l50 34zM410 ${SEA_Y}l36 -16l16 4l18 -12v24z`);
}

/** A view may use Math.sin freely: nothing that it works out reaches the rules. */
function drawSea(canvas: Canvas, tick: number): void {
  for (const [row, colour] of ['#4a78b0dd', '#33578f', '#243c70'].entries()) {
    const x = 12 * Math.sin(tick / 50 + 2 * row) - 40 - 9 * row;
    shape(canvas, colour, `M${x} ${SEA_Y - 3 + 7 * row}${'q16 7 32 0'.repeat(18)}V${HEIGHT}H${x}z`);
  }
}

function write(canvas: Canvas, text: string, x: number, y: number, size: number): void {
  canvas.fillStyle = '#fff6e8';
  canvas.font = `${size > 15 ? 800 : 600} ${size}px system-ui, sans-serif`;
  canvas.textAlign = 'center';
  canvas.fillText(text, x, y);
}
