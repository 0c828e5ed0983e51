import { plain } from "facedown";
import { createCards, playerAt, read, resolve } from "facedown/kits/abilities";
import { drawCards, shuffleZone } from "facedown/kits/table";
import { deckOf } from "../../schema/dynasty/cards.ts";
import { dawn } from "../../schema/dynasty/effects/moments.ts";
import { LAST_TURN, OPENING_HAND, PROVINCES, WINNING_HONOR } from "../../schema/dynasty/numbers.ts";
import { Province } from "../../schema/dynasty/state.ts";
import { type Duel, forSeat, honorOf, inPlay, names, type Position, zoneOf } from "./duel.ts";
import { finish } from "./endings.ts";

const HOME = {
  stronghold: "battlefield",
  holding: "dynasty deck",
  personality: "dynasty deck",
  strategy: "fate deck",
};

/** The seat with more honor, or nothing if they are level. */
export function leader(position: Position): number | undefined {
  const reading = read(position);
  const lead = honorOf(reading, 0) - honorOf(reading, 1);
  return lead === 0 ? undefined : Number(lead < 0);
}

/** Lays out both decks and decides who goes first: the higher honor, or else a coin. */
export function setUp(duel: Duel): void {
  const { state, rules, secretChance } = duel;
  const { table } = state.board;
  for (const player of duel.players) {
    const { seat } = player;
    const clan = seat === 0 ? rules.hostClan : rules.guestClan;
    player.clan = clan;
    player.provinces = Array.from({ length: PROVINCES }, () => plain(Province));
    for (const { name, type, stats } of deckOf(duel.rulebook, clan, duel.version)) {
      createCards(duel, seat, HOME[type], [name]);
      if (type !== "stronghold") continue;
      playerAt(duel, seat).stats = { honor: stats.honor ?? 0, strength: stats.strength ?? 0 };
    }
    shuffleZone(table, zoneOf(duel, "dynasty deck", seat), secretChance);
    shuffleZone(table, zoneOf(duel, "fate deck", seat), secretChance);
    drawCards(table, zoneOf(duel, "fate deck", seat), zoneOf(duel, "hand", seat), OPENING_HAND);
  }
  state.first = leader(duel) ?? duel.reveal(secretChance.int(2));
  state.active = state.first;
  duel.emit("began", { clans: duel.players.map(({ clan }) => clan), first: state.first });
}

/** Starts the active seat's turn, which wins the game if it has the honor. */
export function beginTurn(duel: Duel): void {
  const { state } = duel;
  const seat = state.active;
  state.turn++;
  if (honorOf(read(duel), seat) >= WINNING_HONOR) {
    finish(duel, [seat], "honor");
    return;
  }
  for (const { face } of inPlay(duel, seat)) delete face.counters.bowed;
  const faceDown = zoneOf(duel, "provinces", seat).cards.filter(({ faceUp }) => !faceUp);
  for (const card of faceDown) card.faceUp = true;
  duel.emit("turnBegan", { seat, turn: state.turn, turnedUp: names(faceDown) });
  resolve(duel, forSeat(duel, seat, dawn));
}

/** Hands the turn over, or after the last one ends the game on honor. */
export function passTurn(duel: Duel): void {
  if (duel.state.turn < LAST_TURN) {
    duel.endTurn();
    return;
  }
  const winner = leader(duel);
  finish(duel, winner === undefined ? [] : [winner], "turn-limit");
}
