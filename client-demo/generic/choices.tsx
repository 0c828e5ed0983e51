// A control for each kind of choice.
import type { Choice, Move } from "facedown";
import { useId } from "preact/hooks";
import { titleOf } from "./words.ts";

/** An argument, filled in. */
export type Filled = Move["args"][string];

/** Words one value of an argument. */
export type Label = (arg: string, value: Filled) => string;

interface Props<Kind extends Choice["kind"] = Choice["kind"]> {
  arg: string;
  choice: Extract<Choice, { kind: Kind }>;
  value: Filled | undefined;
  label: Label;
  onChange(value: Filled | undefined): void;
}

/** What an argument holds before the player touches it. */
export function firstValue(choice: Choice): Filled | undefined {
  if (choice.kind === "one") return choice.of.length === 1 ? choice.of[0] : undefined;
  return { int: choice.min, some: [], text: "", counts: {} }[choice.kind];
}

/** Whether an argument has been filled in. The server has the last word. */
export function isFilled(choice: Choice, value: Filled | undefined): boolean {
  if (choice.kind === "one") return value !== undefined;
  const size = sizeOf(value);
  return Number.isInteger(size) && size >= choice.min && size <= choice.max;
}

function sizeOf(value: Filled | undefined): number {
  if (typeof value === "string" || Array.isArray(value)) return [...value].length;
  if (typeof value !== "object") return Number(value);
  return Object.values(value).reduce((sum, count) => sum + count, 0);
}

function OneOf({ arg, choice, value, label, onChange }: Props<"one">) {
  const group = useId();
  return (
    <fieldset class="generic-choice">
      <legend>{titleOf(arg)}</legend>
      {choice.of.map((option) => (
        <label key={option} class="button">
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {label(arg, option)}
        </label>
      ))}
    </fieldset>
  );
}

function SomeOf({ arg, choice: { of, min, max }, value, label, onChange }: Props<"some">) {
  const picked = Array.isArray(value) ? value : [];
  return (
    <fieldset class="generic-choice">
      <legend>
        {titleOf(arg)}: pick {min === max ? min : `${min} to ${max}`}
        {max > 1 && ", in order"}
      </legend>
      {of.map((option) => {
        const place = picked.indexOf(option);
        // Where one is all that may be picked, a new pick replaces the old.
        const added = max === 1 ? [option] : [...picked, option];
        return (
          <button
            key={option}
            type="button"
            class="button"
            aria-pressed={place >= 0}
            disabled={place < 0 && added.length > max}
            onClick={() => onChange(place < 0 ? added : picked.filter((other) => other !== option))}
          >
            {label(arg, option)}
            {place >= 0 && <span class="generic-place">#{place + 1}</span>}
          </button>
        );
      })}
    </fieldset>
  );
}

function WholeNumber({ arg, choice: { min, max }, value, onChange }: Props<"int">) {
  const title = titleOf(arg);
  const shared = {
    min,
    max,
    value: String(value ?? ""),
    onInput({ currentTarget }: { currentTarget: HTMLInputElement }) {
      onChange(currentTarget.value === "" ? undefined : currentTarget.valueAsNumber);
    },
  };
  return (
    <fieldset class="generic-choice">
      <legend>
        {title}: {min} to {max}
      </legend>
      <input type="range" aria-label={`${title}, by slider`} {...shared} />
      <input type="number" aria-label={title} {...shared} />
    </fieldset>
  );
}

function Line({ arg, choice: { min, max }, value, onChange }: Props<"text">) {
  return (
    <label class="generic-choice">
      {titleOf(arg)}: {min} to {max} characters
      <input value={String(value ?? "")} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

function CountsOf({ arg, choice: { of, min, max }, value, label, onChange }: Props<"counts">) {
  const counts = (value ?? {}) as Record<string, number>;
  return (
    <fieldset class="generic-choice">
      <legend>
        {titleOf(arg)}: {min === max ? min : `${min} to ${max}`} in all
      </legend>
      {Object.entries(of).map(([name, most]) => (
        <label key={name}>
          {label(arg, name)}
          <input
            type="number"
            min={0}
            max={most}
            value={counts[name] ?? 0}
            onInput={({ currentTarget }) =>
              onChange({ ...counts, [name]: Number(currentTarget.value) })
            }
          />
        </label>
      ))}
    </fieldset>
  );
}

/** The control for one argument. */
export function ChoiceControl({ choice, ...props }: Props) {
  if (choice.kind === "one") return <OneOf {...props} choice={choice} />;
  if (choice.kind === "some") return <SomeOf {...props} choice={choice} />;
  if (choice.kind === "text") return <Line {...props} choice={choice} />;
  if (choice.kind === "counts") return <CountsOf {...props} choice={choice} />;
  return <WholeNumber {...props} choice={choice} />;
}
