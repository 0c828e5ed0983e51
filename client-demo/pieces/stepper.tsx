import "./stepper.css";

interface Props {
  /** What is counted, such as "silk to give". */
  label: string;
  value: number;
  canRise: boolean;
  onChange(value: number): void;
}

/** A count from 0, with buttons for one fewer and one more. */
export function Stepper({ label, value, canRise, onChange }: Props) {
  // A button that is `disabled` would drop the focus as its limit is reached.
  const step = (name: string, sign: string, by: number, allowed: boolean) => (
    <button
      type="button"
      class="button"
      aria-label={`${name} ${label}`}
      aria-disabled={!allowed}
      data-repeats
      onClick={() => allowed && onChange(value + by)}
    >
      {sign}
    </button>
  );
  return (
    <span class={value > 0 ? "stepper counted" : "stepper"}>
      {step("Less", "−", -1, value > 0)}
      <output aria-label={label}>{value}</output>
      {step("More", "+", 1, canRise)}
    </span>
  );
}
