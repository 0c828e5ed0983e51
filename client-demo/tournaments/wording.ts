import type { Placed, TournamentSummary } from "facedown/client";
import { chipsText } from "../pieces/amount.tsx";
import { counted } from "../pieces/words.ts";
import { placeText } from "../ratings/wording.ts";
import { timeText } from "../wallet/wording.ts";

/** "2½", or "½". */
export const pointsText = (points: number): string =>
  String(points).replace(/^0\./, ".").replace(".5", "½").replace(".25", "¼").replace(".75", "¾");

/** How far a tournament has got. */
export function stageText({ status, round, rounds, startsAt, maxPlayers }: TournamentSummary) {
  if (status === "playing") return `Round ${round} of ${rounds}`;
  if (status !== "open") return status === "over" ? "Finished" : "Called off";
  return startsAt === null ? `Starts with ${maxPlayers} players` : `Starts ${timeText(startsAt)}`;
}

/** A tournament's format, size and money, in one line. */
export function factsText(
  { format, status, players, fee, pool }: TournamentSummary,
  game: string,
): string {
  const facts = [
    game,
    format === "swiss" ? "Swiss" : "Knockout",
    status === "open" ? `${players} entered` : counted(players, "player"),
    fee > 0 ? `${chipsText(fee)} chips to enter` : "Free to enter",
    pool > 0 && `${chipsText(pool)} in prizes`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** Where this guest stands, when they have no match to play. */
export function ownText({ status }: TournamentSummary, own: Placed | undefined): string {
  if (!own) return "";
  if (status === "cancelled") return "Any fee has been paid back.";
  if (own.status === "removed") return "You have been removed.";
  if (status === "over") {
    const prize = own.prize > 0 ? `, and won ${chipsText(own.prize)} chips` : "";
    return `You finished ${placeText(own.place)}${prize}.`;
  }
  if (own.status === "eliminated") return "You have been knocked out.";
  if (own.status === "withdrawn") return "You withdrew, or missed a match.";
  return `You are in. Stay on this page for your ${status === "open" ? "first" : "next"} match.`;
}
