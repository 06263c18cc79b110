import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { makeLink } from "../store/link";
import { Dialog } from "../ui/Dialog";
import type { Session } from "./session";

export function Share({ session, onClose }: { session: Session; onClose: () => void }): JSX.Element {
  const [link, setLink] = useState("");
  const [news, setNews] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const draft = session.draft.value;
  const files = [...session.shelf.files.value.keys()];
  useEffect(() => {
    makeLink(draft).then(setLink, (error: Error) => setNews(error.message));
  }, [draft]);
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setNews("Copied.");
    } catch {
      setNews("This browser lets only you copy it: press Ctrl+C.");
    }
  };
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="prose">
        <p>The link holds the spec itself. No server stores it.</p>
        <div class="heading">
          <input
            ref={field}
            readOnly
            aria-label="Link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <button type="button" class="primary" autofocus onClick={copy}>
            Copy link
          </button>
        </div>
        <p role="status">{news}</p>
        {files.length > 0 && <p class="callout">The link does not hold {files.join(", ")}. Send that along with it.</p>}
        {location.protocol === "file:" && (
          <p class="callout">
            This page is a file on your computer. Someone with their own copy can paste the part from # onwards after
            its address.
          </p>
        )}
      </div>
    </Dialog>
  );
}
