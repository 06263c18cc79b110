import type { JSX } from "preact";
import type { Marks } from "../engine/protocol";
import type { HandoutSession } from "./session";

/** The class that colours a score. */
export function toneOf({ status, file, lines }: Marks): string {
  if (status === "missing" || status === "invalid") {
    return status;
  }
  if (file === "") {
    return "manual";
  }
  return lines?.every((line) => line.isManual || line.outcome === "earned") ? "pass" : "undecided";
}

/** Marks are in hundredths, so this sum is exact. */
function sum(points: number[]): number {
  return points.reduce((total, each) => total + Math.round(100 * each), 0) / 100;
}

export function ProblemTabs({ session }: { session: HandoutSession }): JSX.Element {
  return (
    <nav class="problems" aria-label="Problems">
      {session.assignment.problems.map((problem) => {
        const marks = session.marker.marked.value.get(problem)?.marks;
        const stale = session.marker.currentMarks(problem) ? "" : "stale";
        return (
          <button
            type="button"
            key={problem.id}
            aria-current={problem === session.problem.value}
            onClick={() => session.show(problem)}
          >
            {problem.id}{" "}
            <span class={`tag ${marks ? toneOf(marks) : ""} ${stale}`}>
              {marks ? `${marks.score}/${marks.maxScore}` : "…"}
            </span>
          </button>
        );
      })}
    </nav>
  );
}

export function Total({ session: { assignment, marker } }: { session: HandoutSession }): JSX.Element | null {
  const all = assignment.problems.flatMap((problem) => marker.marked.value.get(problem)?.marks ?? []);
  if (all.length < assignment.problems.length) {
    return null;
  }
  const isStale = assignment.problems.some((problem) => !marker.currentMarks(problem));
  const withheld = sum(all.map((marks) => marks.withheld));
  return (
    <p class={isStale ? "total stale" : "total"} aria-busy={isStale}>
      <b>
        {sum(all.map((marks) => marks.score))} of {sum(all.map((marks) => marks.maxScore))} points
      </b>
      {withheld > 0 && <span class="quiet"> and {withheld} checked later</span>}
    </p>
  );
}
