// The other end of nbeval/views/wire.py.

export type Numbers = ArrayLike<number> & Iterable<number> & { width?: number };

const ARRAYS = { u1: Uint8Array, u2: Uint16Array, i4: Int32Array, f4: Float32Array, f8: Float64Array };

const mapValues = (object: object, change: (value: unknown) => unknown) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** A shared part stays one object wherever it is used, so a mark that doesn't change isn't drawn again. */
export function unpack(value: unknown, parts?: unknown[]): unknown {
  if (Array.isArray(value)) return value.map((each) => unpack(each, parts));
  if (value === null || typeof value !== "object") return value;
  return parts && "$" in value ? parts[value.$ as number] : unpackObject(value, parts);
}

function unpackObject(value: object, parts?: unknown[]): unknown {
  if ("$parts" in value && "value" in value) {
    const done: unknown[] = [];
    for (const part of value.$parts as object[]) done.push(unpackObject(part, done));
    return unpack(value.value, done);
  }
  if ("$number" in value) return Number(value.$number);
  if ("$array" in value) {
    const { $array, bytes, width } = value as { $array: keyof typeof ARRAYS; bytes: string; width?: number };
    const text = atob(bytes);
    const raw = new Uint8Array(text.length);
    for (let i = 0; i < raw.length; i++) raw[i] = text.charCodeAt(i);
    const array = new ARRAYS[$array](raw.buffer);
    return width === undefined ? array : Object.assign(array, { width });
  }
  return mapValues(value, (each) => unpack(each, parts));
}

export function pack(value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return { $number: String(value) };
  if (Array.isArray(value)) return value.map(pack);
  return value !== null && typeof value === "object" ? mapValues(value, pack) : (value ?? null);
}

/** The same text for equal data, whatever the order of its keys. */
export const fingerprint = (value: unknown): string =>
  JSON.stringify(pack(value), (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part,
  );
