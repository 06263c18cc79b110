import type { JSX } from "preact";
import { atOnce, type Live } from "../engine/live";

/** Shows how the engine is getting on. The stylesheet keeps short work out of sight. */
export function Activity({ live }: { live: Live }): JSX.Element | null {
  const activity = live.activity.value;
  if (activity.phase === "idle") {
    return null;
  }
  if (activity.phase !== "working") {
    return (
      <div class="callout undecided halted" role="alert">
        <span>{activity.phase === "failed" ? activity.reason : "Stopped."}</span>
        <button type="button" onClick={() => live.changed(atOnce)}>
          Run again
        </button>
      </div>
    );
  }
  const { label, progress } = activity;
  const place = progress && progress.cases > 1 ? `, case ${progress.case} of ${progress.cases}` : "";
  return (
    <div class="activity">
      {progress ? (
        <progress
          key="known"
          aria-label={label}
          max={progress.cases || 1}
          value={Math.max(progress.case - 1, 0) + progress.fraction}
        />
      ) : (
        <progress key="unknown" aria-label={label} />
      )}
      <span>{progress ? `${label}: ${progress.stage}${place}` : label}</span>
      <button type="button" onClick={() => live.stop()}>
        Stop
      </button>
    </div>
  );
}
