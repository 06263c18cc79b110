import type { JSX } from "preact";
import type { Line, Marks, Problem } from "../engine/protocol";
import { Messages } from "../ui/Messages";
import { Plots } from "../ui/Plots";
import { Sliders } from "../ui/Sliders";
import { fileOf } from "./answers";
import { toneOf } from "./ProblemTabs";
import type { HandoutSession } from "./session";

function summaryOf(marks: Marks, problem: Problem): string {
  if (marks.status === "missing") {
    return "No answer yet. Change the starter, and the marks follow.";
  }
  const source = marks.file && marks.file !== fileOf(problem) ? `From ${marks.file}. ` : "";
  return source + (marks.status === "invalid" ? "The answer has a mistake." : marks.summary);
}

export function MarksCard({ session, problem }: { session: HandoutSession; problem: Problem }): JSX.Element | null {
  const { marker, editor } = session;
  const marked = marker.marked.value.get(problem);
  if (!marked) {
    return null;
  }
  const { marks } = marked;
  return (
    <article class={`card finding ${toneOf(marks)}`} aria-busy={!marker.currentMarks(problem)} aria-label={problem.id}>
      <div class="verdict" role="status">
        <p class="headline">
          <b>
            {marks.score} of {marks.maxScore} points
          </b>
          {marks.withheld > 0 && <span class="quiet">and {marks.withheld} checked later, after you hand in</span>}
        </p>
        <p class="quiet enclosure">{summaryOf(marks, problem)}</p>
      </div>
      <Sliders editor={editor} spec={0} sizes={[]} />
      <Messages messages={marks.messages ?? []} editor={editor} />
      <ul class="particulars rubric" aria-label="Rubric">
        {marks.lines?.map((line, i) => (
          <RubricLine key={i} line={line} isAnswered={marks.file !== ""} />
        ))}
      </ul>
      <Plots plots={marked.plots} isStale={!marker.isCurrent(problem, marked.drawnAt)} />
    </article>
  );
}

const signs = { earned: "✓", lost: "✗", undecided: "?", manual: "✎", missing: "" };

function RubricLine({ line, isAnswered }: { line: Line; isAnswered: boolean }): JSX.Element {
  const outcome = line.isManual ? "manual" : isAnswered ? line.outcome : "missing";
  return (
    <li class={outcome}>
      <span class="tag sign" role="img" aria-label={outcome}>
        {signs[outcome]}
      </span>
      <div>
        {line.claim || line.isManual ? line.title : <code>{line.title}</code>} {line.claim && <code>{line.claim}</code>}
        {line.with && (
          <>
            {" "}
            with <code>{line.with}</code>
          </>
        )}
        {line.isManual && <p class="quiet">Staff mark this line.</p>}
        {line.remarks?.map((remark) => (
          <p class="quiet" key={remark}>
            {remark}
          </p>
        ))}
      </div>
      <b>
        {line.score}/{line.maxScore}
      </b>
    </li>
  );
}
