import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Message } from "../engine/protocol";

/** Finds a message's place. The engine counts characters, and the editor UTF-16 units. */
export function rangeOf(text: Text, message: Message): { from: number; to: number } {
  const line = text.line(Math.min(message.line, text.lines));
  const characters = [...line.text];
  const offset = (count: number): number => line.from + characters.slice(0, count).join("").length;
  const start = Math.max(message.column - 1, 0);
  return { from: offset(start), to: offset(start + Math.max(message.width, 1)) };
}

export function toDiagnostics(text: Text, messages: Message[]): Diagnostic[] {
  return messages
    .filter((message) => message.line > 0)
    .map((message) => ({
      ...rangeOf(text, message),
      severity: message.note ? "info" : "error",
      message: message.text,
    }));
}
