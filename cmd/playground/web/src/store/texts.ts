// Texts are kept in localStorage, which writes at once, so even the last key before a reload is saved.
import { signal } from "@preact/signals";

/** The keys of the work that the browser refused to keep. */
export const unsaved = signal<ReadonlySet<string>>(new Set());

export function noteSaving(key: string, isSaved: boolean): void {
  const keys = new Set(unsaved.value);
  if (isSaved) {
    keys.delete(key);
  } else {
    keys.add(key);
  }
  unsaved.value = keys;
}

addEventListener("beforeunload", (event) => {
  if (unsaved.value.size > 0) {
    event.preventDefault();
  }
});

/** What could not be saved is still here until the page closes. */
const refused = new Map<string, string>();

/** A browser that is told to keep nothing throws as soon as its storage is named. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function loadText(key: string): string | undefined {
  return refused.get(key) ?? attempt(() => localStorage.getItem(key)) ?? undefined;
}

export function saveText(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
    refused.delete(key);
  } catch {
    refused.set(key, text);
  }
  noteSaving(key, !refused.has(key));
}

export function removeText(key: string): void {
  attempt(() => localStorage.removeItem(key));
  refused.delete(key);
  noteSaving(key, true);
}

export function keysUnder(prefix: string): string[] {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...refused.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** Hears of what other tabs save. Following them keeps one tab from writing old text over new. */
export function onTextElsewhere(listen: (key: string) => void): void {
  addEventListener("storage", (event) => event.key && event.newValue !== null && listen(event.key));
}

/** Remembers where this tab is. A new tab starts where the last one was. */
export function savePlace(key: string, place: string): void {
  attempt(() => sessionStorage.setItem(key, place));
  attempt(() => localStorage.setItem(key, place));
}

export function loadPlace(key: string): string | undefined {
  return attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key)) ?? undefined;
}
