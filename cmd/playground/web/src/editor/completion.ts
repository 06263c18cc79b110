import { type Completion, type CompletionContext, type CompletionResult, snippet } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { type Offer, offersAt } from "./offers";
import { positionAfter } from "./position";

/** Past this a text is a list of weights, which is slow to read at each key and has nothing to complete. */
const mostCharacters = 200_000;

/** Finds the word that ends at a place, and all that could stand there. A dash is part of a kind's name, but a minus in a formula. */
function wordBefore(state: EditorState, end: number): { from: number; offers: Offer[] } {
  const line = state.doc.lineAt(end);
  const before = state.sliceDoc(Math.max(line.from, end - 100), end);
  const startingAt = (pattern: RegExp): { from: number; offers: Offer[] } => {
    const from = end - (pattern.exec(before)?.[0].length ?? 0);
    const position = end <= mostCharacters && positionAfter(state.sliceDoc(0, from));
    return { from, offers: position ? offersAt(position) : [] };
  };
  const dashed = startingAt(/\b[a-z][\w-]*$/i);
  return dashed.offers.some(({ sort }) => sort === "function") ? startingAt(/\b[a-z]\w*$/i) : dashed;
}

function toCompletion({ word, sort }: Offer, next: string): Completion {
  const completion: Completion = { label: word.name, info: word.help };
  if (sort === "key") {
    return { ...completion, boost: 2, apply: next === ":" ? word.name : `${word.name}: ` };
  }
  if (sort === "function") {
    const detail = word.detail?.replace(word.name, "");
    return { ...completion, detail, apply: next === "(" ? word.name : snippet(`${word.name}(#{})`) };
  }
  return { ...completion, boost: 1 };
}

export function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const { from, offers } = wordBefore(state, pos);
  const typed = state.sliceDoc(from, pos).toLowerCase();
  const fitting = offers.filter(({ word }) => word.name.toLowerCase().startsWith(typed));
  // Enter accepts a completion. After a whole word, or a variable such as e or n, it must start a new line.
  const isWhole = fitting.some(({ word, sort }) => sort !== "key" && word.name.toLowerCase() === typed);
  const leastTyped = offers.some(({ sort }) => sort === "function") ? 2 : 1;
  if (!explicit && (isWhole || typed.length < leastTyped)) {
    return null;
  }
  return { from, options: fitting.map((offer) => toCompletion(offer, state.sliceDoc(pos, pos + 1))) };
}

export const helpOnHover: Extension = hoverTooltip(({ state }, at) => {
  const rest = state.sliceDoc(at, at + 100);
  for (const pattern of [/^[\w-]*/, /^\w*/]) {
    const end = at + (pattern.exec(rest)?.[0].length ?? 0);
    const { from, offers } = wordBefore(state, end);
    const word = offers.find((offer) => offer.word.name === state.sliceDoc(from, end))?.word;
    if (word) {
      const dom = document.createElement("div");
      dom.className = "help";
      dom.textContent = [word.help, word.detail].filter(Boolean).join("\n");
      return { pos: from, end, above: true, create: () => ({ dom }) };
    }
  }
  return null;
});
