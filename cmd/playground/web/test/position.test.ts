import assert from "node:assert/strict";
import { test } from "node:test";
import { positionAfter } from "../src/editor/position";

/** The keys that lead to the cursor, and then a ? if a key is due. */
function path(before: string): string | undefined {
  const position = positionAfter(before);
  const keys = position?.maps.map((map) => `${map.kind ? `(${map.kind})` : ""}${map.keys.at(-1) ?? ""}`);
  return position?.isAtKey ? [...(keys ?? []).slice(0, -1), "?"].join(" ") : keys?.join(" ");
}

test("the cursor's place is found in half-typed YAML", () => {
  const places: [string, string | undefined][] = [
    ["", "?"],
    ["target: max(x, ", "target"],
    ["domain: [0, 1]\n", "?"],
    ["domain: [0, 1\n", "?"],
    ["norm: sup # or ", undefined],
    ["check:\n  seed: 1\n\n  ", "check ?"],
    ["check:\n  seed: 1\n---\n", "?"],
    ["architecture: {kind: ", "architecture kind"],
    ["architecture: {kind: relu, ", "architecture ?"],
    ["architecture: {kind: relu, cells: max(1, ", "architecture (relu)cells"],
    ["architecture:\n- kind: relu\n  form: ", "architecture (relu)form"],
    ["architecture:\n  - kind: relu\n  - degree: ", "architecture degree"],
    ["architecture:\n  kind: network\n  layers:\n    - {weights: [1, 2], ", "architecture (network)layers ?"],
    ["architecture:\n  kind: network\n  layers:\n    - weights: [1,\n        ", "architecture (network)layers weights"],
    ["expect:\n  - error < ", "expect"],
  ];
  for (const [before, want] of places) {
    assert.equal(path(before), want, before);
  }
});
