// The controls above a lab's picture.
import { useEffect, useState } from "preact/hooks";
import { Choices } from "../../controls/Choices";
import { type Control, type LabStore, positionOf, type Scene } from "./types";

interface Props {
  control: Control;
  at: number;
  go: (position: number) => void;
}

const PLAY_TIME = 12_000;
const LONGEST_STEP = 800;

function Stepper({ control, at, go }: Props) {
  const [playing, setPlaying] = useState(false);
  const last = control.values.length - 1;
  useEffect(() => {
    if (!playing) return;
    if (at === last) return setPlaying(false);
    const timer = setTimeout(() => go(at + 1), Math.min(LONGEST_STEP, PLAY_TIME / last));
    return () => clearTimeout(timer);
  }, [playing, at]);
  const play = () => {
    if (!playing && at === last) go(0);
    setPlaying(!playing);
  };
  const step = (by: number) => () => {
    setPlaying(false);
    go(Math.max(0, Math.min(last, at + by)));
  };
  return (
    <span class="nb-lab-control">
      <button type="button" class="nb-play" onClick={play}>
        {playing ? "Pause" : at === last ? "Replay" : "Play"}
      </button>
      <button type="button" aria-label="Step back" aria-disabled={at === 0} onClick={step(-1)}>
        ‹
      </button>
      <button type="button" aria-label="Step forward" aria-disabled={at === last} onClick={step(1)}>
        ›
      </button>
    </span>
  );
}

function Slider({ control: { label, texts }, at, go, store }: Props & { store: LabStore }) {
  return (
    <>
      <input
        type="range"
        max={texts.length - 1}
        value={at}
        aria-label={label}
        aria-valuetext={texts[at]}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
        onPointerDown={() => store.drag(true)}
        onPointerUp={() => store.drag(false)}
        onPointerCancel={() => store.drag(false)}
      />
      <b style={{ minWidth: `${Math.max(...texts.map((text) => text.length)) + 1}ch` }}>{texts[at]}</b>
    </>
  );
}

export function Toolbar({ store, scene }: { store: LabStore; scene: Scene }) {
  const controls = Object.entries(scene.controls).map(([name, control]) => {
    if (!control.values) return null;
    const at = positionOf(control, store.state[name]);
    const go = (position: number) => store.set({ [name]: control.values[position] });
    const options = control.texts.map((text, index) => [index, text] as const);
    return (
      <div class="nb-lab-control" data-control={name}>
        <span class="nb-muted">{control.label}</span>
        {control.type === "choice" ? (
          <Choices label={control.label} options={options} value={at} onChange={go} />
        ) : (
          <Slider {...{ control, at, go, store }} />
        )}
        {control.type === "steps" && <Stepper {...{ control, at, go }} />}
      </div>
    );
  });
  const presets = Object.entries(scene.presets).map(([text, changes]) => (
    <button type="button" onClick={() => store.set(changes)}>
      {text}
    </button>
  ));
  return (
    <div class="nb-lab-controls">
      {controls}
      {presets.length > 0 && (
        <div class="nb-lab-control">
          <span class="nb-muted">Try</span>
          {presets}
        </div>
      )}
    </div>
  );
}
