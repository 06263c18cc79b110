import type { ComponentChildren, JSX } from "preact";
import { content, type Word } from "../content";
import { Dialog } from "./Dialog";

const { keys, functions, quantities } = content.vocabulary;

export function Help({ onClose, children }: { onClose: () => void; children: ComponentChildren }): JSX.Element {
  return (
    <Dialog title="Help" onClose={onClose}>
      <div class="prose">
        {children}
        <p>
          In the editor, <kbd>Ctrl</kbd> <kbd>Space</kbd> lists what can come next, and <kbd>F8</kbd> goes to the next
          mistake. Point at a word to see what it means.
        </p>
        <p>
          Everything runs in this page, which cannot reach the network. Your work is saved in this browser as you type.
        </p>
        <Listing title="Keys of a spec" words={keys} />
        <Listing title="Kinds of architecture" words={keys.find((key) => key.name === "architecture")?.kinds ?? []} />
        <Listing title="Functions" words={functions.map((word) => ({ ...word, name: word.detail ?? word.name }))} />
        <Listing title="Names in a claim" words={quantities} />
        <details>
          <summary>Licences of the libraries in this page</summary>
          <pre>{content.licences}</pre>
        </details>
      </div>
    </Dialog>
  );
}

function Listing({ title, words }: { title: string; words: Word[] }): JSX.Element {
  return (
    <details>
      <summary>{title}</summary>
      <Words words={words} />
    </details>
  );
}

function Words({ words }: { words: Word[] }): JSX.Element {
  return (
    <ul class="words">
      {words.map((word) => (
        <li key={word.name}>
          <code>{word.name}</code> {word.help}
          {word.keys && <Words words={word.keys} />}
        </li>
      ))}
    </ul>
  );
}
