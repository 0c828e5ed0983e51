interface Props {
  label: string;
  value: string;
  min: number;
  max: number;
  onChange(value: string): void;
}

/** A line of text, with a count of its characters. `maxLength` would count an emoji as two. */
export function LineField({ label, value, min, max, onChange }: Props) {
  const { length } = [...value];
  const note =
    length < min
      ? `${min - length} more needed`
      : length > max
        ? "too long"
        : `${length} of ${max}`;
  return (
    <label class="field line-field">
      <span>
        {label} <small>({note})</small>
      </span>
      <input
        autocomplete="off"
        aria-invalid={length > max}
        value={value}
        // A pasted tab would be refused.
        onInput={(event) => onChange(event.currentTarget.value.replace(/\p{Cc}/gu, " "))}
      />
    </label>
  );
}
