import type { JSX } from "preact";
import type { Checker } from "./checker";

/** The verdicts of a file of several specs, so that the first one's pass is not taken for that of all. */
export function Overview({ checker }: { checker: Checker }): JSX.Element | null {
  const findings = checker.findings.value;
  if ((findings[0]?.report.specs ?? 0) < 2) {
    return null;
  }
  return (
    <nav class="overview" aria-label="Specs in this file">
      {findings.map(({ report, reported }) => (
        <button
          type="button"
          key={report.spec}
          onClick={() => document.getElementById(`spec-${report.spec}`)?.scrollIntoView()}
        >
          <span class={`tag ${report.status} ${reported === checker.revision.value ? "" : "stale"}`}>
            {report.status}
          </span>{" "}
          {report.spec + 1}. {report.title}
        </button>
      ))}
    </nav>
  );
}
