// A control for each kind of choice.
import type { Choice } from "facedown";
import { useId } from "preact/hooks";
import type { Filled } from "../pieces/filling.ts";
import { LineField } from "../pieces/line-field.tsx";
import { Stepper } from "../pieces/stepper.tsx";
import type { Label } from "./captions.ts";
import { titleOf } from "./words.ts";

interface Props<Kind extends Choice["kind"] = Choice["kind"]> {
  arg: string;
  choice: Extract<Choice, { kind: Kind }>;
  value: Filled | undefined;
  label: Label;
  /** Whether a value would go with the other arguments as they stand. */
  allows(value: Filled): boolean;
  onChange(value: Filled | undefined): void;
}

/** What an argument holds before the player touches it. */
export function firstValue(choice: Choice): Filled | undefined {
  if (choice.kind === "one") return choice.of.length === 1 ? choice.of[0] : undefined;
  return { int: choice.min, some: [], text: "", counts: {} }[choice.kind];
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

function SomeOf({ arg, choice: { of, min, max }, value, label, allows, onChange }: Props<"some">) {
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
            disabled={place < 0 && !allows(added)}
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

function Line({ arg, choice, value, onChange }: Props<"text">) {
  return (
    <LineField label={titleOf(arg)} value={String(value ?? "")} {...choice} onChange={onChange} />
  );
}

function CountsOf({ arg, choice: { of, min, max }, value, allows, onChange }: Props<"counts">) {
  const counts = (value ?? {}) as Record<string, number>;
  return (
    <fieldset class="generic-choice">
      <legend>
        {titleOf(arg)}: {min === max ? min : `${min} to ${max}`} in all
      </legend>
      {Object.keys(of).map((name) => {
        const count = Object.hasOwn(counts, name) ? (counts[name] as number) : 0;
        const { [name]: _, ...others } = counts;
        return (
          <span key={name} class="generic-count">
            {name}
            <Stepper
              label={`${name} for ${titleOf(arg).toLowerCase()}`}
              value={count}
              canRise={allows({ ...others, [name]: count + 1 })}
              onChange={(next) => onChange(next > 0 ? { ...others, [name]: next } : others)}
            />
          </span>
        );
      })}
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
