import "./slider.css";

/** A place among a match's steps, to drag and to read. */
export function StepSlider(props: { step: number; steps: number; seek(step: number): void }) {
  const { step, steps, seek } = props;
  return (
    <div class="step-slider">
      <input
        type="range"
        aria-label="Step"
        min={0}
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
