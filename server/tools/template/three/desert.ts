import * as THREE from 'three';
import { EDGE, ROW_GAP, SIGHT, type Thing, type World } from './rules.ts';

const HAZE = 0xf7a877;
const MAX_THINGS = 2 * (SIGHT / ROW_GAP + 1);
/** The scenery repeats after this distance. */
const LOOP = SIGHT + 12;

/** Builds the scene once. `pose` then places all of it from the world alone, so the viewer may jump to any tick. */
export function buildDesert(): { scene: THREE.Scene; pose(world: World): void } {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(HAZE);
  scene.fog = new THREE.Fog(HAZE, 16, SIGHT);
  const light = new THREE.DirectionalLight(0xffe2b8, 2.4);
  light.position.set(-6, 7, 2);
  scene.add(light, new THREE.HemisphereLight(0xffe9e0, 0x7a3c6b, 1.6));

  const add = (geometry: THREE.BufferGeometry, material: THREE.Material, count = 1): THREE.Mesh[] => {
    const meshes = Array.from({ length: count }, () => new THREE.Mesh(geometry, material));
    scene.add(...meshes);
    return meshes;
  };
  const lit = (color: number) => new THREE.MeshLambertMaterial({ color, flatShading: true });
  const plain = (color: number, fog = true) => new THREE.MeshBasicMaterial({ color, fog });
  const flat = (width: number, length: number, y: number) =>
    new THREE.PlaneGeometry(width, length).rotateX(-Math.PI / 2).translate(0, y, 0);

  add(new THREE.CircleGeometry(20, 48).translate(0, 9, -150), plain(0xffefc9, false));
  add(flat(500, 280, -0.1), plain(0xc9654f));
  add(flat(2 * EDGE + 2.6, 280, -0.05), plain(0xe08a5c));
  const stripes = add(flat(2 * EDGE + 2.6, 0.25, 0), plain(0xeea06e), 24);
  const dunes = add(new THREE.ConeGeometry(6, 5, 5).translate(0, 2.4, 0), lit(0xb9564d), 24);
  const pools: Record<Thing['kind'], THREE.Mesh[]> = {
    ring: add(new THREE.TorusGeometry(0.8, 0.12, 8, 28).translate(0, 1, 0), plain(0xfffbe0), MAX_THINGS),
    spire: add(new THREE.ConeGeometry(0.8, 3.4, 5).translate(0, 1.7, 0), lit(0x5b2f63), MAX_THINGS),
  };
  const wing = new THREE.ConeGeometry(0.8, 1.7, 4).rotateX(-Math.PI / 2).scale(1, 0.3, 1);
  const [glider] = add(wing, lit(0x3fd0c9));
  const [shadow] = add(wing.clone().scale(1, 0.01, 1), plain(0xb9624b));

  const ahead = (place: number, distance: number): number =>
    12 - THREE.MathUtils.euclideanModulo(place - distance, LOOP);
  function pose({ x, drift, distance, things, dazeTicks }: World): void {
    for (const [index, stripe] of stripes.entries()) stripe.position.z = ahead(index * 4, distance);
    for (const [index, dune] of dunes.entries()) {
      dune.position.set((index % 2 ? 1 : -1) * (12 + ((index * 7) % 11)), 0, ahead(index * 4, distance));
      dune.scale.y = 0.5 + ((index * 5) % 7) / 6;
      dune.rotation.y = index;
    }
    for (const [kind, meshes] of Object.entries(pools)) {
      const shown = things.filter((thing) => thing.kind === kind);
      for (const [index, mesh] of meshes.entries()) {
        const thing = shown[index];
        mesh.visible = thing !== undefined;
        if (thing) mesh.position.set(thing.x, 0, distance - thing.distance);
      }
    }
    // A view may use Math.sin freely: nothing that it works out reaches the rules.
    glider.position.set(x, 1 + 0.08 * Math.sin(distance / 3), 0);
    glider.rotation.set(0.15, -drift, -3 * drift + (dazeTicks * Math.PI) / 20);
    shadow.position.set(x, 0.02, 0);
  }
  return { scene, pose };
}
