import type { JSX } from "preact";
import type { Files } from "../bytes";
import type { Problem } from "../engine/protocol";
import { isSpecName } from "../store/incoming";
import { download } from "../ui/download";

export function Statement({ problem, handout }: { problem: Problem; handout: Files }): JSX.Element {
  const data = [...handout].filter(([name]) => !isSpecName(name) && name !== "README.md");
  return (
    <div class="statement">
      <h2>{problem.title || problem.id}</h2>
      {problem.statement && <p class="words">{problem.statement.trim()}</p>}
      <ul>
        {problem.facts?.map((fact) => (
          <li key={fact}>
            <code>{fact}</code>
          </li>
        ))}
      </ul>
      {problem.tips && <p class="quiet">{problem.tips}</p>}
      {problem.isWritten && (
        <p class="quiet">Staff mark this problem. Add your answer as a file, and it is handed in with the rest.</p>
      )}
      {data.length > 0 && (
        <details>
          <summary>The assignment's data</summary>
          <div class="files">
            {data.map(([name, bytes]) => (
              <button type="button" key={name} onClick={() => download(name, bytes)}>
                {name} ↓
              </button>
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
