export type Bytes = Uint8Array<ArrayBuffer>;

/** Files by name. A map is never changed once made, so a new one means new contents. */
export type Files = ReadonlyMap<string, Bytes>;

export function encodeText(text: string): Bytes {
  return new TextEncoder().encode(text);
}

export function decodeText(bytes: Bytes): string {
  return new TextDecoder().decode(bytes);
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) {
    bytes[i] = binary.charCodeAt(i);
  }
  return bytes;
}

export function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
