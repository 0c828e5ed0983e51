import type { StateOf } from "facedown";
import { NOBODY, occupantOf } from "facedown/kits/objects";
import type { Kitchen, KitchenThing } from "../../../schema/kitchen.ts";
import type { Piece } from "../../objects/surface.tsx";
import { Art } from "./art.tsx";
import { type Now, Progress } from "./timers.tsx";

const NAMES = {
  board: "chopping board",
  stove: "stove",
  mat: "mat",
  hatch: "serving hatch",
  bin: "bin",
  plate: "plate",
};

function nameOf(thing: KitchenThing): string {
  if (thing.kind === "crate") return `${thing.food} crate`;
  if (thing.kind === "plate") return `plate with ${thing.contents.join(", ") || "nothing"}`;
  if (thing.kind !== "ingredient") return NAMES[thing.kind];
  const ready = { bun: "", patty: "fried ", tomato: "chopped ", lettuce: "chopped " }[thing.food];
  return `${thing.stage === "ready" ? ready : `${thing.stage} `}${thing.food}`;
}

/** Where an object should be taken, if anywhere. */
export function errandOf(thing: KitchenThing | undefined): string | undefined {
  const next = thing && "next" in thing && thing.next;
  return next ? `Take the ${nameOf(thing)} to the ${NAMES[next]}.` : undefined;
}

function artOf(thing: KitchenThing) {
  if (thing.kind === "plate") return <Art of={["plate"]} holding={thing.contents} />;
  if (thing.kind !== "ingredient") return <Art of={[thing.kind]} />;
  return <Art of={[`${thing.food}-${thing.stage}`, ...(thing.hot ? ["steam"] : [])]} />;
}

/** Whether a station is where the server says that the held object should go, and has room. */
function wants(state: StateOf<Kitchen>, station: KitchenThing, held: KitchenThing | undefined) {
  if (!held || !("next" in held) || station.kind !== held.next) return false;
  if (station.holder !== NOBODY || occupantOf(state, station.id)) return false;
  return !(station.kind === "plate" && "food" in held && station.contents.includes(held.food));
}

/** How each object of the kitchen is drawn. */
export function piecesOf(state: StateOf<Kitchen>, holding: string | undefined, now: Now): Piece[] {
  const held = holding === undefined ? undefined : state.objects[holding];
  return Object.values(state.objects).map((thing) => {
    const worked = thing.kind === "ingredient" && thing.station !== "" && thing.until > 0;
    const busy = worked && thing.stage === "raw";
    const next = "next" in thing && !busy ? thing.next : "";
    const marks = (
      <>
        {worked && <Progress now={now} since={thing.since} until={thing.until} burning={!busy} />}
        {next && (
          <span class="kitchen-next" data-next={next}>
            <Art of={[next]} />
          </span>
        )}
      </>
    );
    return {
      thing,
      label: next ? `${nameOf(thing)}, for the ${NAMES[next]}` : nameOf(thing),
      art: artOf(thing),
      marks,
      wanted: wants(state, thing, held),
      low: thing.kind === "plate",
    };
  });
}
