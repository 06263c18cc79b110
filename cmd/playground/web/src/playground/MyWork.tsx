import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Draft, listDrafts } from "../store/drafts";
import { Dialog } from "../ui/Dialog";
import type { Session } from "./session";
import { blankSpec } from "./starters";

function preview({ text }: Draft): string {
  const lines = text.slice(0, 2000).split("\n");
  return lines.filter((line) => line !== "" && !line.startsWith("#")).join(" · ");
}

export function MyWork({ session, onClose }: { session: Session; onClose: () => void }): JSX.Element {
  const [deleted, setDeleted] = useState<{ name: string; restore: () => void }>();
  const drafts = listDrafts().filter((draft) => !draft.isUntouched);
  const leaving = (act: () => void) => (): void => {
    onClose();
    act();
  };
  const undo = (): void => {
    deleted?.restore();
    setDeleted(undefined);
  };
  return (
    <Dialog title="My work" onClose={onClose}>
      <div class="heading">
        <p class="quiet">Whatever you edit is kept here, in this browser alone.</p>
        <button type="button" class="primary" onClick={leaving(() => session.open("new", blankSpec, true))}>
          New spec
        </button>
      </div>
      {deleted && (
        <p class="callout halted" role="status">
          <span>Deleted {deleted.name}.</span>
          <button type="button" onClick={undo}>
            Undo
          </button>
        </p>
      )}
      <ul class="drafts">
        {drafts.map((draft) => (
          <li key={draft.key}>
            <button
              type="button"
              aria-current={draft.key === session.draft.value.key}
              onClick={leaving(() => session.show(draft))}
            >
              <b>{draft.name}</b>{" "}
              <small>{new Date(draft.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</small>
              <span>{preview(draft)}</span>
            </button>
            <button
              type="button"
              aria-label={`Delete ${draft.name}`}
              onClick={async () => setDeleted({ name: draft.name, restore: await session.remove(draft) })}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
