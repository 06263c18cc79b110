// Each example, link or file opens as a draft of its own, so none replaces another.
import { keysUnder, loadText, removeText, saveText } from "./texts";

export interface Draft {
  key: string;
  name: string;
  text: string;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
  /** It is an example as the gallery has it, and so nobody's work. */
  isUntouched: boolean;
}

const prefix = "verify/draft/";

export function newDraft(name: string, text: string, isUntouched: boolean): Draft {
  const key = prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { key, name, text, time: Date.now(), isUntouched };
}

export function loadDraft(key: string | undefined): Draft | undefined {
  const saved = key && loadText(key);
  return saved ? JSON.parse(saved) : undefined;
}

export function saveDraft(draft: Draft): void {
  saveText(draft.key, JSON.stringify(draft));
}

export function removeDraft(draft: Draft): void {
  removeText(draft.key);
}

/** Lists the drafts, the latest first. */
export function listDrafts(): Draft[] {
  return keysUnder(prefix)
    .flatMap((key) => loadDraft(key) ?? [])
    .sort((a, b) => b.time - a.time);
}
