// Any part of a view, drawn from its outline, with what the latest step changed marked.
import type { Viewer } from "facedown";
import type { ClassOutline, FieldOutline } from "facedown/client";
import { Icon } from "../design/icon.tsx";
import { PlayingCard } from "../pieces/card.tsx";
import { classOf, type Entry, entriesOf, type Fields, isEmpty, isObject } from "./entries.ts";
import { type Names, textOf, titleOf } from "./words.ts";

/** What is the same for every field of a view. */
export interface Reader {
  classes: ClassOutline[];
  viewer: Viewer;
  names: Names;
  /** The move that a click on a place of a board would make, if there is one. */
  moveAt?(field: string, place: number): (() => void) | undefined;
}

interface Props {
  reader: Reader;
  field: FieldOutline;
  value: unknown;
  /** The value a step ago. */
  was: unknown;
  /** Whether its `name` is drawn already. */
  named?: boolean;
}

/** A longer list of objects starts folded. */
const MOST_UNFOLDED = 12;
const BOARD_FIELD = /cells|board|grid|squares/i;
const BLANKS: unknown[] = [0, "", false];
/** The usual way to say "nobody" in a field that holds a seat. */
const VACANT = -1;

const differs = (one: unknown, other: unknown) => JSON.stringify(one) !== JSON.stringify(other);
const at = (holder: unknown, key: string) => (isObject(holder) ? holder[key] : undefined);
const isBlank = (value: unknown) => isEmpty(value) || BLANKS.includes(value);

function Tokens({ reader, field, value, was }: Props & { value: Fields }) {
  const items = Object.entries(value);
  const side = Math.sqrt(items.length);
  const isBoard = BOARD_FIELD.test(field.name) && side > 2 && Number.isInteger(side);
  return (
    <ol class={isBoard ? "generic-tokens board" : "generic-tokens"} style={{ "--side": `${side}` }}>
      {items.map(([key, item]) => {
        const move = isBoard && reader.moveAt?.(field.name, Number(key));
        return (
          <li key={key} class={differs(item, at(was, key)) ? "changed" : undefined}>
            <small>{key}</small>{" "}
            {isBoard && item === VACANT ? "·" : textOf(item, field.name, reader.names)}
            {move && <button type="button" aria-label={`Choose place ${key}`} onClick={move} />}
          </li>
        );
      })}
    </ol>
  );
}

function Items({ reader, field, value, was }: Props & { value: Fields }) {
  const items = Object.entries(value);
  const one = { ...field, collection: undefined };
  const list = (
    <ol class="generic-items">
      {items.map(([key, item]) => (
        <li key={key} class={at(was, key) === undefined ? "changed" : undefined}>
          <p class="generic-item-name">
            <small>{key}</small> <bdi>{String(at(item, "name") ?? "")}</bdi>
          </p>
          <Value reader={reader} field={one} value={item} was={at(was, key) ?? item} named />
        </li>
      ))}
    </ol>
  );
  if (items.length <= MOST_UNFOLDED) return list;
  return (
    <details>
      <summary>{items.length} items</summary>
      {list}
    </details>
  );
}

function Value(props: Props) {
  const { reader, field, value, was, named } = props;
  if (isEmpty(value)) return <span class="muted">none</span>;
  if (!isObject(value)) {
    const text = (shown: unknown) => textOf(shown, field.name, reader.names);
    return (
      <>
        <b>{text(value)}</b>
        {was !== undefined && was !== value && <small> was {text(was)}</small>}
      </>
    );
  }
  if (Array.isArray(value) || field.collection) {
    const List = Object.values(value).some(isObject) ? Items : Tokens;
    return <List {...props} value={value} />;
  }
  const outline = classOf(reader.classes, field, value);
  return (
    <FieldList
      reader={reader}
      outline={outline}
      holder={value}
      was={was}
      without={named ? ["name"] : []}
      brief
    />
  );
}

function Row({ reader, entry, was }: { reader: Reader; entry: Entry; was: unknown }) {
  const { field, value, secrecy } = entry;
  const hidden = secrecy === "hidden" || secrecy === "hidden-or-empty";
  const nests = isObject(value) && Object.values(value).some(isObject);
  const wide = isObject(value) && !isEmpty(value);
  const marks = [wide && "wide", !nests && differs(value, was) && "changed"];
  return (
    <div class={marks.filter(Boolean).join(" ")} data-field={field.name} data-secrecy={secrecy}>
      <dt>
        {titleOf(field.name)}
        {differs(value, was) && <span class="unseen"> (changed)</span>}
        {!hidden && secrecy !== "public" && (
          <span class="tag generic-secret">
            <Icon name="eye" />
            {secrecy === "yours" ? "only you" : "may be private"}
          </span>
        )}
      </dt>
      <dd>
        {hidden ? (
          <span class="generic-hidden">
            <span aria-hidden="true">
              <PlayingCard />
            </span>
            {secrecy === "hidden" ? "hidden" : "hidden or empty"}
          </span>
        ) : (
          <Value reader={reader} field={field} value={value} was={was} />
        )}
      </dd>
    </div>
  );
}

interface ListProps {
  reader: Reader;
  outline: ClassOutline | undefined;
  holder: Fields;
  was: unknown;
  /** The fields that are drawn elsewhere. */
  without?: readonly string[];
  /** Leaves out what is zero, false or empty, and has not just become so. */
  brief?: boolean;
}

/** The fields of one object. */
export function FieldList({ reader, outline, holder, was, without = [], brief }: ListProps) {
  const earlier = entriesOf(isObject(was) ? was : {}, outline, reader.viewer);
  const before = new Map(earlier.map(({ field, value }) => [field.name, value]));
  const isWanted = ({ field: { name, filter }, value }: Entry) =>
    !without.includes(name) &&
    !(brief && !filter && name !== "seat" && isBlank(value) && isBlank(before.get(name)));
  const entries = entriesOf(holder, outline, reader.viewer).filter(isWanted);
  if (entries.length === 0) return null;
  return (
    <dl class="generic-fields">
      {entries.map((entry) => (
        <Row
          key={entry.field.name}
          reader={reader}
          entry={entry}
          was={before.get(entry.field.name)}
        />
      ))}
    </dl>
  );
}
