import type { JSX } from "preact";
import type { Editor } from "../editor/editor";
import type { Message } from "../engine/protocol";

/** Mistakes, findings and notes. One that has a place leads to it. */
export function Messages({ messages, editor }: { messages: Message[]; editor: Editor }): JSX.Element {
  return (
    <>
      {messages.map((message, i) => (
        <p key={i} class={message.note ? "callout message note" : "callout message"}>
          {message.line > 0 && (
            <button type="button" class="place" onClick={() => editor.goTo(message)}>
              line {message.line}
            </button>
          )}
          <span>{message.text}</span>
        </p>
      ))}
    </>
  );
}
