import type { JSX } from "preact";
import type { View } from "../engine/protocol";

const zooms = [1, 4, 16, 100, 1e4, 1e6];

export function ViewControls({
  view,
  onChange,
}: {
  view: View;
  onChange: (change: Partial<View>) => void;
}): JSX.Element {
  return (
    <>
      <label>
        <input
          type="checkbox"
          checked={view.units}
          onChange={(event) => onChange({ units: event.currentTarget.checked })}
        />
        Hidden units
      </label>
      <label title="Magnify around the worst point">
        Zoom
        <select value={view.zoom} onChange={(event) => onChange({ zoom: Number(event.currentTarget.value) })}>
          {zooms.map((zoom) => (
            <option key={zoom} value={zoom}>
              {zoom.toLocaleString("en")}×
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
