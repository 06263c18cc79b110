import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  action?: { label: string; act: () => void };
}

export const notices = signal<Notice[]>([]);

const shownMs = 12_000;
const mostShown = 3;

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** Says something for a while, perhaps with a button. */
export function notify(text: string, action?: Notice["action"]): void {
  const notice = { text, action };
  notices.value = [...notices.value.filter((other) => other.text !== text), notice].slice(-mostShown);
  setTimeout(() => dismiss(notice), shownMs);
}
