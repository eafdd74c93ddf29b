// What `retick/vite` gives for `import cartridge from './game.ts?retick'`.
declare module '*?retick' {
  // biome-ignore lint/suspicious/noExplicitAny: a pattern cannot name each game's world, so `play<World>` does
  const cartridge: import('retick/client').Cartridge<any>;
  export default cartridge;
}
