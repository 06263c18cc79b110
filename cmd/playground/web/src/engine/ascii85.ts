import type { Bytes } from "../bytes";

const code = (character: string): number => character.charCodeAt(0);
const [zero, largest, tilde, lessThan] = [code("!"), code("u"), code("~"), code("<")];

/** Undoes asText in cmd/playground/page.go. Five digits in base 85 make four bytes, and a z stands for five zeros. */
export function fromAscii85(text: string): Bytes {
  const digits = new TextEncoder().encode(text.replaceAll("z", "!!!!!"));
  const groups = Math.ceil(digits.length / 5);
  const bytes = new DataView(new ArrayBuffer(4 * groups));
  for (let group = 0; group < groups; group++) {
    let value = 0;
    for (let i = 5 * group; i < 5 * group + 5; i++) {
      const digit = digits[i] ?? largest; // a short last group is padded, and as many bytes are dropped
      value = 85 * value + (digit === tilde ? lessThan : digit) - zero;
    }
    bytes.setUint32(4 * group, value);
  }
  return new Uint8Array(bytes.buffer, 0, digits.length - groups);
}
