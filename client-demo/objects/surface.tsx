import { type AnyThing, NOBODY, type Space, yawOf } from "facedown/kits/objects";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { preventFling } from "../design/fling.ts";
import { RIM } from "./plan.ts";
import type { Grip } from "./use-hand.ts";
import { useKeys } from "./use-keys.ts";
import { usePointer } from "./use-pointer.ts";
import "./surface.css";

/** How one object is drawn. */
export interface Piece {
  thing: AnyThing;
  /** What a screen reader calls it. */
  label: string;
  art: ComponentChildren;
  /** Drawn over the art, and never turned. A part with `data-how` grabs in a way of its own. */
  marks?: ComponentChildren;
  /** The `how` of a grab. */
  how?: string;
  /** Whether it is lit up as a place for what is in the hand. */
  wanted?: boolean;
  /** Whether it is drawn under the objects that are not. */
  low?: boolean;
}

interface Props {
  label: string;
  class: string;
  space: Space;
  grip: Grip;
  pieces: Piece[];
  seats: { name: string }[];
  /** Whether the viewer may pick things up. */
  playing: boolean;
  chosen?: string | undefined;
  /** An object was tapped, or with no id the surface was. */
  onTap(id: string | undefined): void;
  onFocus?(id: string): void;
}

function layersOf(pieces: Piece[], holding: string | undefined): string[] {
  const height = ({ thing, low }: Piece) =>
    thing.id === holding ? 4 : thing.holder !== NOBODY ? 3 : thing.fixed ? 0 : low ? 1 : 2;
  return pieces
    .toSorted((a, b) => height(a) - height(b) || a.thing.touched - b.thing.touched)
    .map(({ thing }) => thing.id);
}

/** A world seen from above, whose objects can be carried by mouse, touch and keyboard. */
export function Surface(props: Props) {
  const { space, grip, pieces, seats, playing, chosen } = props;
  const { hand } = grip;
  const [, moved] = useReducer<number, void>((count) => count + 1, 0);
  const [focused, setFocused] = useState<string>();
  const ref = useRef<HTMLFieldSetElement>(null);
  const moving = hand?.moving;
  useEffect(() => {
    const frame = moving ? requestAnimationFrame(() => moved()) : 0;
    return () => cancelAnimationFrame(frame);
  });
  // An object that is used up takes the focus with it, and the keyboard should stay at the table.
  const hadFocus = ref.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) {
      ref.current?.focus({ preventScroll: true });
    }
  });

  const things = (where: (piece: Piece) => unknown) => pieces.filter(where).map((p) => p.thing);
  const loose = things(({ thing }) => playing && !thing.fixed);
  const pointer = usePointer(grip, space, { moved, tapped: props.onTap });
  const onKeyDown = useKeys(grip, space, { loose, wanted: things((p) => p.wanted), moved });
  const tabStop = (loose.find(({ id }) => id === focused) ?? loose[0])?.id;
  const layers = layersOf(pieces, hand?.holding);

  function draw({ thing, label, art, marks, how, wanted }: Piece) {
    const { id, kind, holder } = thing;
    const { position, quaternion } = hand?.transformOf(id) ?? thing.transform;
    const mine = id === hand?.holding;
    const name = holder === NOBODY || mine ? undefined : seats[holder]?.name;
    const states = { held: mine || holder !== NOBODY, wanted, chosen: id === chosen };
    const shared = {
      class: ["thing", ...Object.entries(states).flatMap(([is, on]) => (on ? [is] : []))].join(" "),
      style: {
        "--x": String(position.x + RIM),
        "--y": String(position.y + RIM),
        "--turn": `${yawOf(quaternion)}rad`,
        "--hue": String((holder * 137 + 20) % 360),
        zIndex: String(layers.indexOf(id) + 1),
      },
      "data-id": id,
      "data-kind": kind,
      "aria-label": name ? `${label}, held by ${name}` : label,
    };
    const drawn = (
      <>
        <span class="thing-art">{art}</span>
        {marks}
        {name && <bdi class="thing-holder">{name}</bdi>}
      </>
    );
    if (!playing || thing.fixed) {
      return (
        <span key={id} role="img" {...shared}>
          {drawn}
        </span>
      );
    }
    const onFocus = () => {
      setFocused(id);
      props.onFocus?.(id);
    };
    return (
      <button
        key={id}
        type="button"
        {...shared}
        data-loose={id}
        data-how={how}
        aria-pressed={mine}
        tabIndex={id === tabStop ? 0 : -1}
        onFocus={onFocus}
        onTouchMove={preventFling}
      >
        {drawn}
      </button>
    );
  }

  return (
    <fieldset
      ref={ref}
      class={`surface ${props.class}`}
      style={{
        "--long": String(space.size.x + 2 * RIM),
        "--short": String(space.size.y + 2 * RIM),
      }}
      aria-label={props.label}
      tabIndex={-1}
      data-in-view
      {...(playing && { ...pointer, onKeyDown })}
    >
      {pieces.map(draw)}
    </fieldset>
  );
}
