import type { StateOf } from "facedown";
import type { Sandbox, SandboxThing } from "../../../schema/sandbox.ts";
import type { Piece } from "../../objects/surface.tsx";
import { cardName, PlayingCard } from "../../pieces/card.tsx";
import { Die } from "../../pieces/die.tsx";
import { cards } from "./words.ts";

const CHIP_COLOURS: Record<number, string> = { 1: "#77848c", 5: "#cf3347", 25: "#2b7fd0" };

/** A chip, seen from above. */
export function Chip({ value }: { value: number }) {
  return (
    <svg class="sandbox-chip" viewBox="-20 -20 40 40" aria-hidden="true">
      <circle r="19.5" fill={CHIP_COLOURS[value]} stroke="#0008" />
      <circle r="16.5" fill="none" stroke="#fbf5e6" stroke-width="5" stroke-dasharray="5 7.96" />
      <circle r="11.5" fill="#fbf5e6" />
      <text y="5">{value}</text>
    </svg>
  );
}

function pileOf({ count, faceUp, face }: SandboxThing<"pile">): Omit<Piece, "thing"> {
  const top = faceUp ? cardName(face) : "face-down card";
  return {
    label: count === 1 ? top : `pile of ${cards(count)}, with the ${top} on top`,
    how: "top",
    art: (
      <span class={count > 1 ? "sandbox-pile deep" : "sandbox-pile"}>
        <PlayingCard card={faceUp ? face : undefined} />
      </span>
    ),
    marks: count > 1 && (
      <span class="sandbox-count" data-how="all">
        {count}
      </span>
    ),
  };
}

/** How one object of the sandbox is drawn. */
export function pieceOf(thing: SandboxThing, { seats }: StateOf<Sandbox>): Omit<Piece, "thing"> {
  switch (thing.kind) {
    case "pile":
      return pileOf(thing);
    case "chip":
      return { label: `chip worth ${thing.value}`, art: <Chip value={thing.value} /> };
    case "die":
      return {
        label: `die showing ${thing.value}`,
        art: <Die key={thing.rolls} value={thing.value} rolling={thing.rolls > 0} />,
      };
    case "tray": {
      const { name = "", cardCount = 0 } = seats[thing.seat] ?? {};
      return {
        label: `hand of ${name}, ${cards(cardCount)}`,
        art: (
          <span class="sandbox-tray" style={{ "--hue": String((thing.seat * 137 + 20) % 360) }}>
            <bdi>{name}</bdi>
            <span>{cards(cardCount)}</span>
          </span>
        ),
      };
    }
  }
}
