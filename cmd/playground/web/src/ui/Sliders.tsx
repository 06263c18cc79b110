import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Editor } from "../editor/editor";
import { type Knob, knobsOf } from "../editor/knobs";
import { numberAt, positionOf, trackAround } from "../editor/track";
import type { Size } from "../engine/protocol";

export function Sliders({ editor, spec, sizes }: { editor: Editor; spec: number; sizes: Size[] }): JSX.Element {
  // The text may have changed since this was drawn, so the knob is found again.
  const set = (id: string, number: string): void => {
    const knob = knobsOf(editor.view.state, spec, sizes).find((other) => other.id === id);
    if (knob) {
      editor.slide(knob.set(number));
    }
  };
  return (
    <div class="sliders">
      {knobsOf(editor.state.value, spec, sizes).map((knob) => (
        <Slider key={knob.id} knob={knob} onSet={(number) => set(knob.id, number)} />
      ))}
    </div>
  );
}

function Slider({ knob, onSet }: { knob: Knob; onSet: (number: string) => void }): JSX.Element {
  const id = useId();
  // The track stays still under a drag, and moves when the number comes from elsewhere.
  const [last, setLast] = useState({ track: trackAround(knob), value: knob.value, position: positionOf(knob) });
  const isOwn = last.value === knob.value && last.track.scale === knob.scale;
  const track = isOwn ? last.track : trackAround(knob);
  const position = isOwn ? last.position : positionOf(knob);
  const shown =
    knob.scale === "logarithmic"
      ? Number(knob.value.toPrecision(4)).toExponential()
      : String(Number(knob.value.toPrecision(7)));

  const move = (to: number): void => {
    const number = numberAt(track, to);
    setLast({ track, value: Number(number), position: to });
    onSet(number);
  };
  const makeRoom = (): void => {
    if (position >= track.max || position <= track.min) {
      setLast({ track: trackAround(knob), value: knob.value, position });
    }
  };
  return (
    <div class="slider">
      <label for={id}>{knob.label}</label>
      <input
        id={id}
        type="range"
        min={track.min}
        max={track.max}
        step={track.step}
        value={position}
        aria-valuetext={shown}
        onInput={(event) => move(event.currentTarget.valueAsNumber)}
        onChange={makeRoom}
      />
      <span class="reading" title={knob.isChosen ? "verify chose this size. Drag to state your own." : undefined}>
        {shown}
        {knob.isChosen && <small> auto</small>}
      </span>
    </div>
  );
}
