const CLASSES = [Object, Function, Array, Number, String, Map, Set, Date, Promise, Object.getPrototypeOf(Uint8Array)];
const BUILT_INS: readonly object[] = [Math, JSON, ...CLASSES, ...CLASSES.map(({ prototype }) => prototype)];

/**
 * Every load of a game shares JavaScript's own objects. Some games add to them, or replace `Math.random`.
 * The result says whether anything has done so since this call.
 */
export function noteBuiltIns(): () => boolean {
  const before = membersOfBuiltIns();
  return () => {
    const now = membersOfBuiltIns();
    return now.length !== before.length || now.some((member, index) => !Object.is(member, before[index]));
  };
}

function membersOfBuiltIns(): unknown[] {
  return BUILT_INS.flatMap((owner) =>
    Reflect.ownKeys(owner).map((key) => Object.getOwnPropertyDescriptor(owner, key)!.value),
  );
}
