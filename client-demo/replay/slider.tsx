import "./slider.css";

/** A place among a match's steps, to drag and to read. */
export function StepSlider(props: {
  step: number;
  first?: number;
  steps: number;
  seek(step: number): void;
}) {
  const { step, first = 0, steps, seek } = props;
  return (
    <div class="step-slider">
      <input
        type="range"
        aria-label="Step"
        min={first}
        max={steps}
        value={step}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span>
        {step} / {steps}
      </span>
    </div>
  );
}
