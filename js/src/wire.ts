// The other end of nbeval/views/wire.py.

export type Numbers = ArrayLike<number> & Iterable<number> & { width?: number };

const ARRAYS = { u1: Uint8Array, u2: Uint16Array, i4: Int32Array, f4: Float32Array, f8: Float64Array };

const mapValues = (object: object, change: (value: unknown) => unknown) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

export function unpack(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unpack);
  if (value === null || typeof value !== "object") return value;
  if ("$number" in value) return Number(value.$number);
  if ("$array" in value) {
    const { $array, bytes, width } = value as { $array: keyof typeof ARRAYS; bytes: string; width?: number };
    const text = atob(bytes);
    const raw = new Uint8Array(text.length);
    for (let i = 0; i < raw.length; i++) raw[i] = text.charCodeAt(i);
    const array = new ARRAYS[$array](raw.buffer);
    return width === undefined ? array : Object.assign(array, { width });
  }
  return mapValues(value, unpack);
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
