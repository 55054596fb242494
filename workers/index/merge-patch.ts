type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const ownValue = (object: JsonObject, key: string) =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** The JSON merge patch (RFC 7386) from one document to another. Neither may hold a null. */
export function mergePatch(before: JsonObject, after: JsonObject): JsonObject {
  return Object.fromEntries(changesBetween(before, after));
}

function changesBetween(before: JsonObject, after: JsonObject): [string, unknown][] {
  const changes: [string, unknown][] = [];
  for (const key of Object.keys(before)) {
    if (!Object.hasOwn(after, key)) changes.push([key, null]);
  }
  for (const key of Object.keys(after)) {
    const [was, is] = [ownValue(before, key), after[key]];
    if (was === is) continue;
    if (isObject(was) && isObject(is)) {
      const inner = changesBetween(was, is);
      if (inner.length > 0) changes.push([key, Object.fromEntries(inner)]);
    } else if (JSON.stringify(was) !== JSON.stringify(is)) {
      changes.push([key, is]);
    }
  }
  return changes;
}
