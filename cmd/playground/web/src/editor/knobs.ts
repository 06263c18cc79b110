// A knob is a number in the text that a slider sets. The slider edits the text, so a link or a download holds what is on screen.
import { ensureSyntaxTree } from "@codemirror/language";
import type { ChangeSpec, EditorState } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import type { Size } from "../engine/protocol";

export interface Knob {
  id: string;
  label: string;
  value: number;
  /** It follows how the number is written: 3, 0.25 or 1e-3. */
  scale: "whole" | "decimal" | "logarithmic";
  least?: number;
  /** The text does not state it: the engine chose it. */
  isChosen?: boolean;
  set(number: string): ChangeSpec;
}

const parseMs = 30;

function pairsOf(state: EditorState, map: SyntaxNode | null | undefined): Map<string, SyntaxNode> {
  const pairs = new Map<string, SyntaxNode>();
  for (const pair of map?.getChildren("Pair") ?? []) {
    const key = pair.getChild("Key");
    const value = contentOf(pair);
    if (key && value) {
      pairs.set(state.sliceDoc(key.from, key.to), value);
    }
  }
  return pairs;
}

/** Returns what a document, a pair or an item holds. */
function contentOf(node: SyntaxNode): SyntaxNode | null {
  let child = node.firstChild;
  while (child && !/(Literal|Mapping|Sequence)$/.test(child.name)) {
    child = child.nextSibling;
  }
  return child;
}

/** Returns a knob if the node is a plain number or fraction. */
function numberKnob(state: EditorState, id: string, label: string, node: SyntaxNode | undefined): Knob | undefined {
  const text = node ? state.sliceDoc(node.from, node.to).trimEnd() : "";
  const parts = /^([-+]?(?:\d+\.?\d*|\.\d+)(e[-+]?\d+)?)(?: *\/ *(\d+))?$/i.exec(text);
  const value = Number(parts?.[1]) / Number(parts?.[3] ?? 1);
  if (!node || !Number.isFinite(value)) {
    return undefined;
  }
  const isLogarithmic = value > 0 && (parts?.[2] !== undefined || label === "epsilon");
  const scale = isLogarithmic ? "logarithmic" : /^[-+]?\d+$/.test(text) ? "whole" : "decimal";
  return { id, label, value, scale, set: (insert) => ({ from: node.from, to: node.from + text.length, insert }) };
}

/** Returns the edit that adds an option to an architecture, after its kind. */
function addOption(state: EditorState, architecture: SyntaxNode, option: string): ChangeSpec {
  const kind = pairsOf(state, architecture).get("kind");
  if (!kind) {
    const name = state.sliceDoc(architecture.from, architecture.to);
    return { from: architecture.from, to: architecture.to, insert: `{kind: ${name}, ${option}}` };
  }
  if (architecture.name === "FlowMapping") {
    return { from: kind.to, insert: `, ${option}` };
  }
  const line = state.doc.lineAt(kind.from);
  const indent = " ".repeat((kind.parent?.from ?? line.from) - line.from);
  return { from: line.to, insert: `\n${indent}${option}` };
}

function sizeKnob(state: EditorState, architectures: SyntaxNode, size: Size): Knob | undefined {
  const items = architectures.name.endsWith("Sequence")
    ? architectures.getChildren("Item").map(contentOf)
    : [architectures];
  const architecture = items[size.architecture];
  if (!architecture) {
    return undefined;
  }
  const id = `size ${size.architecture} ${size.option}`;
  const label = items.length > 1 ? `${size.option} (${size.architecture + 1})` : size.option;
  const pairs = pairsOf(state, architecture);
  if (pairs.has(size.option)) {
    const knob = numberKnob(state, id, label, pairs.get(size.option));
    return knob && { ...knob, scale: "whole", least: size.least };
  }
  if (architecture.name.endsWith("Mapping") && !pairs.has("kind")) {
    return undefined;
  }
  const set = (number: string): ChangeSpec => addOption(state, architecture, `${size.option}: ${number}`);
  return { id, label, value: size.value, scale: "whole", least: size.least, isChosen: true, set };
}

/** Lists the knobs of one spec in the text: its sizes, its params and its epsilon. */
export function knobsOf(state: EditorState, spec: number, sizes: Size[]): Knob[] {
  const documents = ensureSyntaxTree(state, state.doc.length, parseMs)?.topNode.getChildren("Document") ?? [];
  const top = pairsOf(state, documents.map(contentOf).filter(Boolean)[spec]);
  const architectures = top.get("architecture");
  const params = [...pairsOf(state, top.get("params"))];
  return [
    ...sizes.map((size) => architectures && sizeKnob(state, architectures, size)),
    ...params.map(([name, node]) => numberKnob(state, `param ${name}`, name, node)),
    numberKnob(state, "epsilon", "epsilon", top.get("epsilon")),
  ].filter((knob) => knob !== undefined);
}
