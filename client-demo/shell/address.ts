// The hash says which screen is shown. The query holds the settings that last the visit.
import { signal } from "./signal.ts";

const query = new URLSearchParams(location.search);
const readRoute = () => location.hash.split("/").slice(1).filter(Boolean);

/** Which of this browser's guests the tab is. */
export const profile = query.get("profile") ?? "";

const asked = Number.parseFloat(query.get("pace") ?? "");
/** Scales animations, and the pauses of matches made here. 0 removes them. */
export const pace = asked >= 0 ? Math.min(asked, 10) : 1;

/** Whether every game is shown on the generic table. */
export const plainTable = query.get("table") === "generic";

/** A link to this screen on the other kind of table: the generic one, or the game's own. */
export function onOtherTable(): string {
  const next = new URLSearchParams(query);
  if (plainTable) next.delete("table");
  else next.set("table", "generic");
  return `?${next}${location.hash}`;
}

/** The parts of the hash: `#/play/GAME/ID` is `["play", GAME, ID]`. */
export const route = signal(readRoute());
addEventListener("hashchange", () => route.set(readRoute()));

/** The link to a match: to take a seat if there is one, to watch, or to see its replay. */
export const linkTo = (screen: "play" | "watch" | "replay", game: string, id: string): string =>
  `#/${screen}/${game}/${id}`;

/** Shows another screen. */
export function go(link: string): void {
  location.hash = link;
}

/** A link for somebody else: it says nothing of this tab. */
export const shareable = (link: string): string => location.origin + location.pathname + link;

/** A link that opens as another of this browser's guests. */
export function asAnotherGuest(link: string): string {
  const next = new URLSearchParams(query);
  next.set("profile", String((Number.parseInt(profile, 10) || 1) + 1));
  return `?${next}${link}`;
}
