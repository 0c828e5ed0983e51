import type { EventOf } from "facedown";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { BAR, checkersAt, OFF, opposite } from "../../../schema/backgammon/position.ts";
import type { Step } from "../../../schema/backgammon/steps.ts";
import { positionOf } from "../../../schema/backgammon/table.ts";
import type { Backgammon } from "../../../schema/backgammon.ts";
import type { TableProps } from "../../page.ts";
import type { Picks } from "./picks.ts";
import { Place, type Spot } from "./place.tsx";
import { useDrag } from "./use-drag.ts";

/** A confirmed turn. */
export type Play = Extract<EventOf<Backgammon>, { type: "played" }>;

interface Props {
  table: TableProps<Backgammon>;
  picks: Picks;
  /** The steps to mark, and whose they are. */
  marked: { seat: number; steps: readonly Step[] } | undefined;
  /** What lies across the middle. */
  children: ComponentChildren;
}

const POINTS = Array.from({ length: 24 }, (_, at) => 24 - at);

/** Where a seat's own number for a place is on a board that is seen from `near`. */
function locate(near: number, seat: number, own: number): Pick<Spot, "place" | "half"> {
  // A hit checker waits beside the quarter where it will come in.
  if (own === BAR) return { place: own, half: seat === near ? "far" : "near" };
  if (own === OFF) return { place: own, half: seat === near ? "near" : "far" };
  const place = seat === near ? own : opposite(own);
  return { place, half: place > 12 ? "far" : "near" };
}

/** Slides the checker that has just moved from where it was. */
function useSlide({ event, cue, beat, seat }: TableProps<Backgammon>) {
  const ref = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    if (event?.type !== "moved") return;
    const [from, to] = [event.from, event.to].map((own) => {
      const { place, half } = locate(seat ?? 0, event.seat, own);
      const spot = ref.current?.querySelector(`.${half}[data-place="${place}"]`);
      return spot?.querySelector(".backgammon-trace") ?? spot?.querySelector(".top") ?? spot;
    });
    if (!from || !to) return;
    const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
    const translate = [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"];
    to.animate({ translate, zIndex: [3, 3] }, { duration: beat, easing: "ease-in-out" });
  }, [cue]);
  return ref;
}

/** The board from the viewer's side: they move anticlockwise, to the tray at the bottom right. */
export function Board({ table, picks, marked, children }: Props) {
  const near = table.seat ?? 0;
  const { mine, theirs } = positionOf(table.state, near);

  const drag = useDrag(picks);

  function draw(seat: number, own: number) {
    const spot = locate(near, seat, own);
    const key = `${spot.half} ${spot.place}`;
    const isHere = (place: number) => {
      const other = locate(near, marked?.seat ?? near, place);
      return other.half === spot.half && other.place === spot.place;
    };
    const steps = marked?.steps ?? [];
    const gain =
      steps.filter(({ to }) => isHere(to)).length - steps.filter(({ from }) => isHere(from)).length;
    const isOurs = seat === near || own % BAR !== 0;
    const route = isOurs ? picks.routes.get(spot.place) : undefined;
    const pressable = route || (isOurs && picks.sources.includes(spot.place));
    return (
      <Place
        key={key}
        {...spot}
        owner={seat}
        count={checkersAt(seat === near ? mine : theirs, own)}
        arrived={Math.max(0, gain)}
        left={Math.max(0, -gain)}
        route={route}
        held={picks.from === spot.place}
        press={pressable ? () => picks.press(spot.place) : undefined}
      />
    );
  }

  return (
    <fieldset
      ref={useSlide(table)}
      class="backgammon-board"
      aria-label="The board"
      data-in-view
      {...drag}
    >
      {draw(near, BAR)}
      {POINTS.map((point) =>
        checkersAt(theirs, opposite(point)) > 0
          ? draw(1 - near, opposite(point))
          : draw(near, point),
      )}
      {draw(near, OFF)}
      {draw(1 - near, BAR)}
      {draw(1 - near, OFF)}
      {children}
    </fieldset>
  );
}
