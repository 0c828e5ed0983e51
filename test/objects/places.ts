import { ofKind, transformOf } from "facedown/kits/objects";

/** An upright transform on the table. */
export const at = (x, y) => transformOf({ x, y });

/** Where an object is, as `[x, y]`. */
export const placeOf = ({ transform: { position } }) =>
  [position.x, position.y].map((along) => Math.round(along * 100) / 100);

/** The oldest object of a kind that has these fields. */
export const find = (state, kind, fields = {}) =>
  ofKind(state, kind).find((thing) => Object.entries(fields).every(([k, v]) => thing[k] === v));

/** In a test match: picks an object up and puts it down on another, or at a transform. */
export function put(player, { id }, onto, more = {}) {
  player.command("grab", { id, ...more });
  player.command("release", { id, transform: onto.transform ?? onto });
}

/** Over a socket: releases an object once the way there has had time to be carried. */
export async function putDown(seen, id, transform) {
  for (;;) {
    const answer = await seen.request("release", { id, transform });
    if (answer.code !== "too-fast") return answer;
    await new Promise((resume) => setTimeout(resume, 25));
  }
}
