import { distance, ofKind } from "facedown/kits/objects";
import { useRef } from "preact/hooks";
import { type Kitchen, starsOf, world } from "../../../schema/kitchen.ts";
import { Status } from "../../objects/status.tsx";
import { Surface } from "../../objects/surface.tsx";
import { useHand } from "../../objects/use-hand.ts";
import type { TableProps } from "../../page.ts";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import { Art, Drawings } from "./art.tsx";
import { errandOf, piecesOf } from "./pieces.tsx";
import { type Now, Patience, ShiftClock } from "./timers.tsx";
import { describe, whyNotServed } from "./words.ts";
import "./kitchen.css";

type Props = TableProps<Kitchen>;

const LIFT = 0.25;
/** A plate that is left this near the hatch was meant to be served. */
const AT_HATCH = 1.5;

function Score({ state, played }: Props) {
  const last = useRef<{ served: number; points: number } | undefined>(undefined);
  const dish = played.find((event) => event.type === "served");
  if (dish) last.current = { served: state.served, points: dish.points };
  const stars = starsOf(state);
  const goal = state.goals[stars];
  return (
    <div class="kitchen-score">
      <b>
        {state.score}
        <span class="unseen"> points</span>
      </b>
      <svg viewBox="0 0 72 24" role="img" aria-label={`${stars} of 3 stars`}>
        {state.goals.map((_, at) => (
          <path
            key={at}
            class={at < stars ? "earned" : ""}
            d={`M${12 + at * 24} 2l3 7 7 .5-5.5 5 2 7.5-6.5-4-6.5 4 2-7.5-5.5-5 7-.5z`}
          />
        ))}
      </svg>
      <small>{goal ? `next star at ${goal}` : "top marks"}</small>
      {last.current && (
        <span key={last.current.served} class="kitchen-points" aria-hidden="true">
          +{last.current.points}
        </span>
      )}
    </div>
  );
}

function Orders({ state, now }: Pick<Props, "state"> & { now: Now }) {
  if (state.over) {
    return (
      <p class="kitchen-closed">
        Closing time: {state.served} served, {state.missed} missed.
      </p>
    );
  }
  return (
    <ol class="kitchen-orders" aria-label="Orders" data-in-view>
      {state.orders.map(({ id, dish, foods, since, until }) => (
        <li key={id}>
          <b>{dish}</b>
          <span class="kitchen-foods" role="img" aria-label={foods.join(", ")}>
            {foods.map((food) => (
              <Art key={food} of={[`${food}-ready`]} />
            ))}
          </span>
          <Patience now={now} since={since} until={until} />
        </li>
      ))}
    </ol>
  );
}

function plateAtHatch(state: Props["state"]) {
  const [hatch] = ofKind(state, "hatch");
  return ofKind(state, "plate").find(
    ({ station, transform }) =>
      hatch && !station && distance(transform.position, hatch.transform.position) < AT_HATCH,
  );
}

function adviceOf({ state }: Props, playing: boolean, holding: string | undefined) {
  if (state.over) return undefined;
  if (state.phase !== "ready") {
    const held = state.objects[holding ?? ""];
    const plate = held ?? plateAtHatch(state);
    return (plate?.kind === "plate" && whyNotServed(plate, state.orders)) || errandOf(held);
  }
  return playing
    ? "Drag food to the station that lights up. That starts the clock."
    : "The clock starts when a cook picks something up.";
}

/** The kitchen: its clock, orders and score, and the room itself. */
export function Table(props: Props) {
  const { state, seat, session, terms } = props;
  const grip = useHand(session, world);
  const { hand } = grip;
  const now = () => (hand && !state.over ? hand.time : state.time);
  const playing = Boolean(hand) && seat !== null && !state.over;

  function pickUp(id: string | undefined): void {
    const from = state.objects[id ?? ""]?.transform.position;
    if (!hand || !id || !from) return;
    grip.report(hand.grab(id));
    // It comes a little way towards the middle, to show that it has left its place.
    const { x, y } = world.size;
    hand.moveTo({ x: from.x + (x / 2 - from.x) * LIFT, y: from.y + (y / 2 - from.y) * LIFT, z: 0 });
  }

  return (
    <div class={state.over ? "kitchen over" : "kitchen"}>
      <Drawings />
      <div class="kitchen-top">
        <ShiftClock now={now} until={state.closes} seconds={terms.rules.seconds} />
        <Orders state={state} now={now} />
        <Score {...props} />
      </div>
      <Surface
        label="The kitchen"
        class="kitchen-floor"
        space={world}
        grip={grip}
        pieces={piecesOf(state, hand?.holding, now)}
        seats={state.seats}
        playing={playing}
        onTap={pickUp}
      />
      <div class="kitchen-cooks">
        <Status
          table={props}
          describe={describe}
          advice={adviceOf(props, playing, hand?.holding)}
        />
        {state.seats
          .filter(({ status }) => status !== "empty")
          .map((player) => (
            <SeatPlate key={player.seat} player={player} table={props} />
          ))}
      </div>
    </div>
  );
}
