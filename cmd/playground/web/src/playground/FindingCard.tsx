import type { JSX } from "preact";
import type { Editor } from "../editor/editor";
import type { Report } from "../engine/protocol";
import { Messages } from "../ui/Messages";
import { Plots } from "../ui/Plots";
import { Sliders } from "../ui/Sliders";
import { ViewControls } from "../ui/ViewControls";
import { CaseTable } from "./CaseTable";
import { Claims } from "./Claims";
import type { Checker, Finding } from "./checker";
import { Downloads } from "./Downloads";

/** One spec's verdict, sliders and plots. What changes in height comes after the sliders, which so stay under the pointer. */
export function FindingCard({
  finding,
  checker,
  editor,
}: {
  finding: Finding;
  checker: Checker;
  editor: Editor;
}): JSX.Element {
  const { report, plots } = finding;
  const revision = checker.revision.value;
  const view = checker.view.value;
  const isInvalid = report.status === "invalid";
  const isStale = finding.reported !== revision;
  const messages = <Messages messages={report.messages ?? []} editor={editor} />;
  const choose = (label: string): void => checker.look({ cases: { ...view.cases, [report.spec]: label } });
  return (
    <article
      id={`spec-${report.spec}`}
      class={`card finding ${report.status}`}
      aria-busy={isStale}
      aria-label={report.title}
    >
      <Verdict report={report} />
      <Sliders editor={editor} spec={report.spec} sizes={finding.sizes} />
      {isInvalid && messages}
      {!isInvalid && (
        <div class="tools">
          <ViewControls view={view} onChange={(change) => checker.look(change)} />
          <Downloads onSave={(format) => checker.save(report.spec, format)} />
        </div>
      )}
      <Plots plots={plots} isStale={finding.drawn !== revision} />
      <div class="particulars">
        {!isInvalid && messages}
        <Claims claims={report.claims ?? []} />
        <CaseTable report={report} chosen={view.cases[report.spec]} onChoose={choose} />
        {report.facts && (
          <details>
            <summary>Measurements</summary>
            <dl class="facts">
              {report.facts.map(({ label, text }) => [<dt key={label}>{label}</dt>, <dd key={text}>{text}</dd>])}
            </dl>
          </details>
        )}
      </div>
    </article>
  );
}

function Verdict({ report }: { report: Report }): JSX.Element {
  const error = report.error.replace("<=", "≤").replace("~", "≈");
  const details = [report.kind, report.size, report.enclosure && `error ${report.enclosure}`].filter(Boolean);
  return (
    <div class="verdict" role="status">
      <h2>{report.title}</h2>
      <p class="headline">
        <span class="tag">{report.status}</span>
        <b>{error || (report.status === "invalid" ? "The spec has a mistake" : "")}</b>
        <span class="quiet">{report.evidence}</span>
      </p>
      <p class="quiet enclosure">{details.join(" · ")}</p>
    </div>
  );
}
