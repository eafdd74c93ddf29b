/** Imported CSS is bundled into the cartridge, and styles the view alone. */
declare module '*.css';
