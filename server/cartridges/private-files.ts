// What may lie in a game's folder and is no part of the game. Everyone who can see a replay can read its cartridge.

const SECRET =
  /\.(env|pem|key|p12|pfx|jks|keystore|ppk)$|^id_(rsa|dsa|ecdsa|ed25519)|^(credentials|secrets?)\.(json|ya?ml|toml)$/i;
const LITTER =
  /^(thumbs\.db|desktop\.ini|nohup\.out|package-lock\.json|pnpm-lock\.yaml|yarn\.lock)$|\.(log|swp|tmp)$|~$/i;
const RETICKS_OWN = /\.(retick|golden\.json|cartridge\.gz|cartridge\.gz\.origin\.json)$|^store\.sqlite/;
const REPLAY_AS_JSON = /^\{\s*"format":\s*\d+,\s*"game":\s*"/;

/** By the name of a file or a folder. */
export function isPrivateName(name: string): boolean {
  return name.startsWith('.') || [SECRET, LITTER, RETICKS_OWN].some((pattern) => pattern.test(name));
}

/** A data folder may have any name. */
export function isDataFolder(names: readonly string[]): boolean {
  return names.includes('store.sqlite');
}

/** A recording that is saved beside the game must not make it another cartridge. */
export function isReplayAsJson(path: string, bytes: Buffer): boolean {
  return path.endsWith('.json') && REPLAY_AS_JSON.test(bytes.toString('latin1', 0, 100));
}
