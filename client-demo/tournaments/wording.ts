import type { Pairing, Placed, Tournament, TournamentSummary } from "facedown/client";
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

/** Who shares in the pool, for the rules and for standings in which someone does not. */
export const PRIZE_RULE =
  "Someone who leaves without playing a match, or is removed, gets no prize whatever their place.";

/** Whether a player came to a match. A win over someone absent shows that, and a bye does not. */
const cameTo = ({ first, second, outcome, played }: Pairing, player: number) =>
  second !== null &&
  (first === player || second === player) &&
  (played || outcome === "draw" || outcome === (first === player ? "first" : "second"));

/** Why a player can have no prize, if that is so. It follows the server's rule for the pool. */
export function whyNoPrize({ pairings }: Tournament, { player, status }: Placed) {
  if (status === "removed") return "removed";
  const absent = status === "withdrawn" && !pairings.some((it) => cameTo(it, player));
  return absent ? "did not play" : undefined;
}

/** Where this guest stands, when they have no match to play. */
export function ownText(tournament: Tournament, own: Placed | undefined): string {
  const { status, pool } = tournament;
  if (!own) return "";
  if (status === "cancelled") return "Any fee has been paid back.";
  if (own.status === "removed") return "You have been removed.";
  if (status === "over") {
    const prize = own.prize > 0 ? `, and won ${chipsText(own.prize)} chips` : "";
    const why =
      pool > 0 && whyNoPrize(tournament, own) ? " You did not play, so you get no prize." : "";
    return `You finished ${placeText(own.place)}${prize}.${why}`;
  }
  if (own.status === "eliminated") return "You have been knocked out.";
  if (own.status === "withdrawn") return "You withdrew, or missed a match.";
  return `You are in. Stay on this page for your ${status === "open" ? "first" : "next"} match.`;
}
