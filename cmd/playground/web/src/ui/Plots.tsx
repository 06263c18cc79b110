import type { JSX } from "preact";
import type { Plot } from "../engine/protocol";

export function Plots({ plots, isStale }: { plots: Plot[]; isStale: boolean }): JSX.Element {
  return (
    <div class={isStale ? "plots stale" : "plots"}>
      {plots.map((plot, row) => (
        <figure key={row}>
          {plot.caption && <figcaption>{plot.caption}</figcaption>}
          <div>
            {plot.images?.map((image, column) => (
              <img
                key={column}
                alt={image.description}
                width={image.width}
                height={image.height}
                style={{ "--width": image.width }}
                src={`data:image/svg+xml;base64,${image.svg}`}
              />
            ))}
          </div>
        </figure>
      ))}
    </div>
  );
}
