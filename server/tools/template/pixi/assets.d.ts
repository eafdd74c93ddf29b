/** An imported file is bundled into the cartridge, and arrives as a data: address. */
declare module '*.svg' {
  const address: string;
  export default address;
}
