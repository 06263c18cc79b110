import type { JSX } from "preact";
import type { Report } from "../engine/protocol";

interface Props {
  report: Report;
  /** The label of the case that is drawn. With none, one of each architecture is. */
  chosen: string | undefined;
  onChoose: (label: string) => void;
}

export function CaseTable({ report, chosen, onChoose }: Props): JSX.Element | null {
  if (!report.cases) {
    return null;
  }
  return (
    <div class="cases">
      <table>
        <caption>Choose a case to draw it, or to download its weights.</caption>
        <thead>
          <tr>
            <th>verdict</th>
            <th>case</th>
            <th>size</th>
            <th>error</th>
            <th>bound</th>
            <th>evidence</th>
          </tr>
        </thead>
        <tbody>
          {report.cases.map((row, i) => (
            <tr key={i} class={row.status}>
              <td>
                <span class="tag">{row.status}</span>
              </td>
              <td>
                <button
                  type="button"
                  aria-pressed={row.label === chosen}
                  onClick={() => onChoose(row.label === chosen ? "" : row.label)}
                >
                  {row.label}
                </button>
              </td>
              <td>{row.size}</td>
              <td>{row.error}</td>
              <td>{row.bound}</td>
              <td>{row.evidence}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {report.unseen > 0 && <p class="quiet">And {report.unseen} more.</p>}
      {report.slopes?.map((slope) => (
        <p class="quiet" key={slope}>
          {slope}
        </p>
      ))}
    </div>
  );
}
