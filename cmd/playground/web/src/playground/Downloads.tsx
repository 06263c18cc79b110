import type { JSX } from "preact";

const downloads = [
  { what: "Plot", formats: ["svg", "png", "pdf"] },
  { what: "Weights", formats: ["yaml", "onnx"] },
];

export function Downloads({ onSave }: { onSave: (format: string) => void }): JSX.Element {
  return (
    <div class="downloads">
      {downloads.map(({ what, formats }) => (
        <span key={what}>
          <span class="quiet">{what} ↓</span>
          {formats.map((format) => (
            <button
              type="button"
              key={format}
              aria-label={`Download ${what.toLowerCase()} as ${format.toUpperCase()}`}
              onClick={() => onSave(format)}
            >
              {format.toUpperCase()}
            </button>
          ))}
        </span>
      ))}
    </div>
  );
}
