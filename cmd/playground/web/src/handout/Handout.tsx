import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { decodeText } from "../bytes";
import { Activity } from "../ui/Activity";
import { EditorBox } from "../ui/EditorBox";
import { FileList } from "../ui/FileList";
import { Frame } from "../ui/Frame";
import { Help } from "../ui/Help";
import { fileOf } from "./answers";
import { MarksCard } from "./MarksCard";
import { ProblemTabs, Total } from "./ProblemTabs";
import { Statement } from "./Statement";
import type { HandoutSession } from "./session";

export function Handout({ session }: { session: HandoutSession }): JSX.Element {
  const [isHelpOpen, setHelpOpen] = useState(false);
  const problem = session.problem.value;
  const add = (files: File[]): Promise<void> => session.add(files);
  const example = session.handout.get("worked-example.yaml");
  const actions = (
    <>
      <Total session={session} />
      <button type="button" onClick={() => setHelpOpen(true)}>
        Help
      </button>
      <button type="button" class="primary" onClick={() => session.handIn()}>
        Download answers
      </button>
    </>
  );
  return (
    <Frame title={session.assignment.title} actions={actions} onDrop={add}>
      <ProblemTabs session={session} />
      <main class="panes even">
        <section class="source card" aria-label="Problem">
          <Statement problem={problem} handout={session.handout} />
          {!problem.isWritten && (
            <>
              <div class="heading">
                <span class="name">{fileOf(problem)}</span>
                <button type="button" onClick={() => session.startOver()}>
                  Start over
                </button>
              </div>
              <EditorBox editor={session.editor} />
            </>
          )}
          <FileList
            hint="A model or a proof goes into the download with your answers."
            shelf={session.answers.shelf}
            onAdd={add}
          />
        </section>
        <section class="results" aria-label="Marks">
          <MarksCard key={problem.id} session={session} problem={problem} />
          <Activity live={session.marker.live} />
        </section>
      </main>
      {isHelpOpen && (
        <Help onClose={() => setHelpOpen(false)}>
          <p>
            Write each answer in the editor. Only <code>architecture</code> and your own <code>params</code> count. The
            marks follow as you type, from the same program that grades you.
          </p>
          <p>
            When you are done, choose <b>Download answers</b> and upload that zip to your course. To go on at another
            computer, drop the zip on this page there.
          </p>
          {example && (
            <details open>
              <summary>A worked answer</summary>
              <pre>{decodeText(example)}</pre>
            </details>
          )}
        </Help>
      )}
    </Frame>
  );
}
