import "./pieces.css";

/** For each face, the cells of a three by three grid that hold a spot. */
const SPOTS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** A die. `--die` sets its size, `--die-face` and `--die-spot` its colours. */
export function Die({ value, rolling }: { value: number; rolling?: boolean }) {
  return (
    <svg
      class={rolling ? "die rolling" : "die"}
      viewBox="0 0 60 60"
      role="img"
      aria-label={SPOTS[value] ? `die showing ${value}` : "die"}
    >
      <rect class="die-face" width="60" height="60" rx="12" />
      <path d="M0 44q0 11 12 11h36q12 0 12-11v4q0 12-12 12H12Q0 60 0 48z" opacity=".2" />
      {[...(SPOTS[value] ?? "")].map(Number).map((cell) => (
        <circle key={cell} cx={16 + (cell % 3) * 14} cy={14 + Math.floor(cell / 3) * 14} r="5.2" />
      ))}
    </svg>
  );
}
