import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { unsaved } from "../store/texts";
import { dismiss, notices } from "./notices";

interface Props {
  title: ComponentChildren;
  actions: ComponentChildren;
  children: ComponentChildren;
  onDrop: (files: File[]) => void;
}

/** The page's header and notices. A file may be dropped anywhere in it. */
export function Frame({ title, actions, children, onDrop }: Props): JSX.Element {
  const isOver = useSignal(false);
  const over = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      isOver.value = true;
    }
  };
  const leave = (): void => {
    isOver.value = false;
  };
  const drop = (event: DragEvent): void => {
    leave();
    if (event.dataTransfer?.files.length) {
      event.preventDefault();
      onDrop([...event.dataTransfer.files]);
    }
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button "Add a file" does the same by keyboard
    <div class="frame" onDragOver={over} onDragLeave={leave} onDrop={drop}>
      <header class="bar">
        <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
          <path d="M4 11h3l4 7 6-12h3" />
        </svg>
        <h1>{title}</h1>
        <div class="actions">{actions}</div>
      </header>
      {unsaved.value.size > 0 && (
        <p class="callout undecided warning" role="alert">
          This browser would not save your work, so a reload will lose it. Download it before you leave.
        </p>
      )}
      {children}
      {isOver.value && <div class="dropping">Drop a spec, a CSV or an ONNX file</div>}
      <Notices />
    </div>
  );
}

function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div class="notice" key={notice.text}>
          <span>{notice.text}</span>
          {notice.action && (
            <button
              type="button"
              onClick={() => {
                dismiss(notice);
                notice.action?.act();
              }}
            >
              {notice.action.label}
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
