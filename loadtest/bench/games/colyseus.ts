import { randomInt } from "node:crypto";
import { type Client, Room } from "@colyseus/core";
import { ArraySchema, Schema, StateView, type, view } from "@colyseus/schema";
import { HAND, isPlace, lay, MOVES, newDeck } from "../overtake.ts";

class Player extends Schema {
  @type("uint8") score = 0;
  @view() @type(["uint8"]) hand = new ArraySchema<number>();
}

class Table extends Schema {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("uint8") top = 0;
  @type("uint8") played = 0;
  @type("uint8") active = 0;
  @type("boolean") over = false;
}

/** Overtake, as a bare Colyseus room that stores nothing. */
export class OvertakeRoom extends Room<{ state: Table }> {
  private readonly deck: number[] = [];
  private readonly holders: string[] = [];

  /** A subclass can store each move before it is sent. */
  protected store?(place: number): void;

  override onCreate(): void {
    this.maxClients = 2;
    this.state = new Table();
    for (const card of newDeck()) this.deck.splice(randomInt(this.deck.length + 1), 0, card);
    this.onMessage("lay", ({ sessionId }, { place }) => {
      const { state } = this;
      const mayMove = this.holders.length === 2 && this.holders[state.active] === sessionId;
      if (state.over || !mayMove || !isPlace(place)) return;
      lay(state, state.seats[state.active] as Player, place, this.deck);
      state.active = 1 - state.active;
      state.over = state.played === MOVES;
      this.store?.(place);
      this.broadcastPatch();
    });
  }

  override onJoin(client: Client): void {
    const player = new Player();
    player.hand.push(...this.deck.splice(0, HAND));
    this.state.seats.push(player);
    this.holders.push(client.sessionId);
    client.view = new StateView();
    client.view.add(player);
    this.broadcastPatch();
  }
}
