import { defineView } from 'retick/view';
import type { Charts, SceneState, World } from '../../../machines/spellloop/world.ts';
import { aimCamera, type Camera, HEIGHT, WIDTH } from './camera.ts';
import { drawEnemies, drawGhost, drawMage } from './creatures.ts';
import { drawBolts, drawBossGround, drawHazards, drawShields, drawWarnings } from './dangers.ts';
import { drawEffects } from './effects.ts';
import { drawEndCard } from './end-card.ts';
import { fieldMap } from './field-map.ts';
import { drawGround } from './ground.ts';
import { drawHud } from './hud.ts';
import { drawPickups, drawSpells } from './magic.ts';
import { moveAt } from './menus.ts';
import { music } from './music.ts';
import { drawNotices } from './notices.ts';
import { drawLevelUp, drawPaused, drawTitle, drawVictory } from './screens.ts';
import { sounds } from './sounds.ts';
import { describe } from './words.ts';

/** From the bottom up. The mage and the bolts come last, so that no spell hides them. */
const FIELD = [
  drawBossGround,
  drawHazards,
  drawPickups,
  drawEnemies,
  drawShields,
  drawWarnings,
  drawSpells,
  drawEffects,
  drawGhost,
  drawMage,
  drawBolts,
];

const OVERLAYS: Readonly<Record<SceneState, readonly ((camera: Camera) => void)[]>> = {
  title: [drawTitle],
  playing: [drawHud, drawNotices],
  levelUp: [drawLevelUp],
  paused: [drawHud, drawPaused],
  victory: [drawVictory],
  gameOver: [drawEndCard],
};

export default defineView<World, Charts>({
  width: WIDTH,
  height: HEIGHT,
  sounds,
  music,
  describe,
  map: fieldMap,
  drawsGhost: true,
  moveAt,
  moveForms: false,
  draw(canvas, frame) {
    const scene = frame.machines.value('scene')!;
    const camera = aimCamera(canvas, frame);
    // A canvas's height is rounded, which stretches it by a hair. With that undone and no
    // smoothing, sprites are copied rather than resampled, at twice the speed.
    const { a, d } = canvas.getTransform();
    canvas.scale(1, a / d);
    canvas.imageSmoothingEnabled = false;
    canvas.save();
    canvas.translate(-camera.corner.x, -camera.corner.y);
    drawGround(camera);
    if (scene !== 'title') for (const draw of FIELD) draw(camera);
    canvas.restore();
    for (const draw of OVERLAYS[scene]) draw(camera);
  },
});
