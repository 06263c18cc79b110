// What cmd/playground and `verify handout` put in the page.
import { type Files, fromBase64 } from "./bytes";

export interface Lesson {
  name: string;
  title: string;
  summary: string;
  text: string;
}

/** A key, a kind, a function or a quantity. */
export interface Word {
  name: string;
  detail?: string;
  help: string;
  choices?: string[];
  isFormula?: boolean;
  isVariant?: boolean;
  keys?: Word[];
  kinds?: Word[];
}

interface Content {
  worker: string;
  lessons: Lesson[];
  data: Record<string, string>;
  vocabulary: { keys: Word[]; functions: Word[]; quantities: Word[] };
  licences: string;
}

export function textOf(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

export const content: Content = JSON.parse(textOf("content"));

export const lessonData: Files = new Map(Object.entries(content.data).map(([name, data]) => [name, fromBase64(data)]));

const handout: { name: string; data: string }[] | null = JSON.parse(textOf("handout"));

/** The files of the handout, if this page is one. The first is the assignment. */
export const handoutFiles: Files | null = handout && new Map(handout.map((file) => [file.name, fromBase64(file.data)]));
