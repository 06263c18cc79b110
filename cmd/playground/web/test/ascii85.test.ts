import assert from "node:assert/strict";
import { test } from "node:test";
import { fromAscii85 } from "../src/engine/ascii85";

test("Ascii85 is read at every length, with its z and our ~", () => {
  const encodings = {
    "9`": "M",
    "9jn": "Ma",
    "9jqo": "Man",
    "9jqo^": "Man ",
    "z9`": "\0\0\0\0M",
    "!!!!~": "\0\0\0\x1b",
  };
  for (const [text, want] of Object.entries(encodings)) {
    assert.equal(Buffer.from(fromAscii85(text)).toString(), want);
  }
});
