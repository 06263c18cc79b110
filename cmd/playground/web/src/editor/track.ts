import type { Knob } from "./knobs";

/** The positions of a slider. On a logarithmic scale they are powers of ten. */
export interface Track {
  scale: Knob["scale"];
  min: number;
  max: number;
  step: number;
}

export function positionOf({ scale, value }: Knob): number {
  return scale === "logarithmic" ? Math.log10(value) : value;
}

/** Returns a track with room on both sides of the knob. */
export function trackAround(knob: Knob): Track {
  const { scale, value } = knob;
  if (scale === "logarithmic") {
    const power = Math.round(positionOf(knob));
    return { scale, min: power - 3, max: power + 3, step: 0.05 };
  }
  const reach = scale === "whole" ? Math.max(2 * Math.abs(value), 10) : 2 * Math.abs(value) || 1;
  const unit = 10 ** Math.floor(Math.log10(reach));
  const max = Math.ceil(reach / unit) * unit;
  const min = knob.least ?? (value > 0 ? 0 : -max);
  return { scale, min, max, step: scale === "whole" ? 1 : unit / 100 };
}

/** Writes the number at a position, in a form that keeps its scale. */
export function numberAt({ scale, step }: Track, position: number): string {
  if (scale === "logarithmic") {
    return Number((10 ** position).toPrecision(2))
      .toExponential()
      .replace("+", "");
  }
  const decimals = Math.min(Math.max(1, -Math.round(Math.log10(step))), 100);
  return position.toFixed(scale === "whole" ? 0 : decimals).replace(/(\.\d+?)0+$/, "$1");
}
