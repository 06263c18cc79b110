import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { content } from "../content";
import { Dialog } from "../ui/Dialog";
import type { Session } from "./session";

export function Gallery({ session, onClose }: { session: Session; onClose: () => void }): JSX.Element {
  const [query, setQuery] = useState("");
  const words = query.toLowerCase().split(/\s+/);
  const lessons = content.lessons.filter(({ name, text }) =>
    words.every((word) => `${name} ${text}`.toLowerCase().includes(word)),
  );
  return (
    <Dialog title="Examples" onClose={onClose}>
      <input
        type="search"
        autofocus
        aria-label="Search the examples"
        placeholder={`Search ${content.lessons.length} lessons: Runge, depth, sigmoid…`}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <ul class="gallery">
        {lessons.map((lesson) => (
          <li key={lesson.name}>
            <button
              type="button"
              onClick={() => {
                onClose();
                session.open(lesson.name, lesson.text, true);
              }}
            >
              <b>{lesson.title}</b>
              <span>{lesson.summary}</span>
              <small>{lesson.name}</small>
            </button>
          </li>
        ))}
      </ul>
      {lessons.length === 0 && <p class="quiet">No lesson has those words.</p>}
    </Dialog>
  );
}
