import type { Frame } from "../page.ts";
import { namesOf } from "../pieces/words.ts";

/** Who has won, as it is told to the viewer. */
export function headline({ after: { winners, seats, ending }, seat }: Frame): string {
  if (winners.length === 0) {
    return ending === "abandoned" || seats.length === 1 ? "The match is over" : "A draw";
  }
  const others = winners.filter((winner) => winner !== seat).map((at) => namesOf(seats)[at]);
  if (winners.length === 1) return others.length === 0 ? "You win!" : `${others[0]} wins`;
  const names = others.length < winners.length ? ["You", ...others] : others;
  return `${new Intl.ListFormat("en-GB").format(names.map(String))} share the win`;
}
