import type { Offer } from "facedown";
import "./amount.css";

/** The whole numbers from `min` to `max`. */
export interface Range {
  min: number;
  max: number;
}

/** An amount that one press chooses. */
export interface Preset {
  label: string;
  amount: number;
}

/** A number of chips, as people write it. */
export const chipsText = (amount: number): string => amount.toLocaleString("en");

/** The range of an offer's argument, if it has one. */
export const rangeOf = (choice: Offer["args"][string] | undefined): Range | undefined =>
  choice?.kind === "int" ? { min: choice.min, max: choice.max } : undefined;

/** The number that was typed, if it is in the range. */
export function within(draft: string, { min, max }: Range): number | undefined {
  const amount = draft === "" ? Number.NaN : Number(draft);
  return Number.isInteger(amount) && amount >= min && amount <= max ? amount : undefined;
}

interface Props {
  label: string;
  range: Range;
  /** Those outside the range cannot be pressed. */
  presets: Preset[];
  /** The amount as text, since it may be half typed. */
  draft: string;
  onDraft(draft: string): void;
}

/** Chooses an amount by a preset, a slider or typing. Its form refuses one that is out of range. */
export function Amount({ label, range, presets, draft, onDraft }: Props) {
  const onInput = (event: { currentTarget: HTMLInputElement }) =>
    onDraft(event.currentTarget.value);
  return (
    <div class="amount">
      <div class="amount-presets">
        {presets.map((preset) => (
          <button
            key={preset.label}
            type="button"
            class="button"
            disabled={preset.amount < range.min || preset.amount > range.max}
            aria-pressed={String(preset.amount) === draft}
            onClick={() => onDraft(String(preset.amount))}
          >
            {preset.label}
          </button>
        ))}
      </div>
      <div class="amount-inputs">
        <input type="range" aria-label={label} {...range} value={draft || 0} onInput={onInput} />
        <input
          type="number"
          inputMode="numeric"
          required
          aria-label={label}
          {...range}
          value={draft}
          onInput={onInput}
        />
      </div>
    </div>
  );
}
