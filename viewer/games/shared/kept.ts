/** What a map holds for a key, made the first time that it is asked for. Past `most` entries, the oldest goes. */
export function kept<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value, most = Infinity): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  if (map.size >= most) map.delete(map.keys().next().value!);
  const made = make();
  map.set(key, made);
  return made;
}
