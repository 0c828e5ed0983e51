import type { Input } from "../engine/input.ts";
import type { Move, Offer } from "../engine/offers.ts";
import type { Viewer } from "../state/classes.ts";

/** What one viewer had after a step. */
export interface InspectedView {
  seat: Viewer;
  state: object;
  /** The same viewer's state a step earlier. */
  before: object;
  events: { type: string }[];
  offers: Offer[];
  chosen: Move | null;
}

/**
 * The answer of `GET /inspect/:id?step=N`, by default for the last step. `GET /inspect` gives the
 * summaries of the 50 newest matches, private ones too, and `GET /inspect/:id/steps` gives `{ steps
 * }`.
 *
 * These routes exist only with `dev`: no environment variable turns them on, and `mount` never has
 * them. They answer 403 unless the request has the secret of the inspector's link, in the cookie
 * that the link sets or as `?key=`. The secret is kept in the database, so the link outlives a
 * restart. The request must also come from the same machine, name `localhost` or a loopback address
 * as its host, have no proxy's headers, and not be made by a page of another origin.
 */
export interface Inspection {
  game: string;
  step: number;
  steps: number;
  waiting: number[];
  /** Each seat that is taken, and then a spectator. */
  views: InspectedView[];
  /** The state as the rules have it, with the fields that are never sent. */
  whole: object;
  /** The inputs on either side of the step. */
  log: { step: number; input: Input }[];
}
