import type { JSX } from "preact";
import type { Claim } from "../engine/protocol";

export function Claims({ claims }: { claims: Claim[] }): JSX.Element {
  return (
    <ul class="claims" aria-label="Claims">
      {claims.map((claim, i) => (
        <li key={i} class={claim.status}>
          <span class="tag">{claim.status}</span>
          <div>
            <code>{claim.claim}</code>
            {claim.judged > 1 && ` holds in ${claim.held} of ${claim.judged} cases`}{" "}
            <span class="quiet">{[claim.where, claim.given].filter(Boolean).join(": ")}</span>
          </div>
        </li>
      ))}
    </ul>
  );
}
