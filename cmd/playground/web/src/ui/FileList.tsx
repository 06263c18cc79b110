import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Shelf } from "../store/shelf";
import { download } from "./download";

interface Props {
  shelf: Shelf;
  /** Shown while there are no files. */
  hint: string;
  onAdd: (files: File[]) => void;
}

/** The files that lie beside the text, and the button that adds one. */
export function FileList({ shelf, hint, onAdd }: Props): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const chosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    onAdd([...(input.files ?? [])]);
    input.value = ""; // so that the same file can be chosen again
  };
  return (
    <div class="files">
      <button type="button" onClick={() => chooser.current?.click()}>
        Add a file
      </button>
      <input type="file" multiple hidden ref={chooser} onChange={chosen} />
      {[...shelf.files.value].map(([name, data]) => (
        <span class="chip" key={name}>
          <button type="button" title="Download" onClick={() => download(name, data)}>
            {name}
          </button>
          <button type="button" aria-label={`Remove ${name}`} onClick={() => shelf.remove(name)}>
            ×
          </button>
        </span>
      ))}
      {shelf.files.value.size === 0 && <span class="quiet">{hint}</span>}
    </div>
  );
}
