import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Activity } from "../ui/Activity";
import { download } from "../ui/download";
import { EditorBox } from "../ui/EditorBox";
import { FileList } from "../ui/FileList";
import { Frame } from "../ui/Frame";
import { Help } from "../ui/Help";
import { FindingCard } from "./FindingCard";
import { Gallery } from "./Gallery";
import { MyWork } from "./MyWork";
import { Overview } from "./Overview";
import { Share } from "./Share";
import type { Session } from "./session";

const dialogs = ["Examples", "My work", "Share", "Help"] as const;

export function Playground({ session }: { session: Session }): JSX.Element {
  const [dialog, setDialog] = useState<(typeof dialogs)[number]>();
  const close = (): void => setDialog(undefined);
  const add = (files: File[]): Promise<void> => session.add(files);
  const { name, text, key } = session.draft.value;
  const { checker } = session;
  const actions = dialogs.map((label) => (
    <button
      type="button"
      key={label}
      class={label === "Examples" ? "primary" : undefined}
      onClick={() => setDialog(label)}
    >
      {label}
    </button>
  ));
  return (
    <Frame
      title={
        <>
          verify <span class="quiet">playground</span>
        </>
      }
      actions={actions}
      onDrop={add}
    >
      <main class="panes">
        <section class="source card" aria-label="Spec">
          <div class="heading">
            <input
              key={key + name}
              class="name"
              aria-label="File name"
              spellcheck={false}
              defaultValue={name}
              onChange={(event) => session.rename(event.currentTarget.value)}
            />
            <button type="button" onClick={() => download(name, text)}>
              Download spec
            </button>
          </div>
          <EditorBox editor={session.editor} />
          <FileList hint="YAML, CSV or ONNX. Nothing leaves this page." shelf={session.shelf} onAdd={add} />
        </section>
        <section class="results" aria-label="Results">
          <Overview checker={checker} />
          {checker.findings.value.map((finding) => (
            <FindingCard
              key={`${key} ${finding.report.spec}`}
              finding={finding}
              checker={checker}
              editor={session.editor}
            />
          ))}
          <Activity live={checker.live} />
        </section>
      </main>
      {dialog === "Examples" && <Gallery session={session} onClose={close} />}
      {dialog === "My work" && <MyWork session={session} onClose={close} />}
      {dialog === "Share" && <Share session={session} onClose={close} />}
      {dialog === "Help" && (
        <Help onClose={close}>
          <p>
            A spec names a <code>target</code> function, its <code>domain</code>, and an <code>architecture</code> that
            approximates it. verify builds that network or polynomial with real weights, and proves bounds on its error.
          </p>
          <p>
            <b>pass</b> means that every claim holds, such as <code>error &lt;= epsilon</code>. <b>fail</b> means that
            one is shown to be false, <b>undecided</b> that the prover could not tell, and <b>invalid</b> that the spec
            has a mistake.
          </p>
        </Help>
      )}
    </Frame>
  );
}
