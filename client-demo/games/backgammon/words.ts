import { BAR, OFF } from "../../../schema/backgammon/position.ts";
import type { Backgammon } from "../../../schema/backgammon.ts";
import type { MoveWords } from "../../page.ts";

const placeText = (place: unknown) =>
  place === BAR ? "the bar" : place === OFF ? "off" : String(place);

/** The moves, with what each answers: away from its question, "Take" or "Accept" says too little. */
export const moveWords: MoveWords<Backgammon> = {
  titles: {
    confirm: "Confirm my play",
    take: "Take the double",
    drop: "Drop the double",
    accept: "Accept the resignation",
    decline: "Decline the resignation",
  },
  value: (_, place) => placeText(place),
  move({ name, args }) {
    if (name !== "move") return undefined;
    const from = placeText(args.from);
    return args.to === OFF ? `Bear off from ${from}` : `Move from ${from} to ${args.to}`;
  },
};
