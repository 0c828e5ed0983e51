import { defineEffect } from "facedown/kits/abilities";

/** A seat's turn has begun: its cards are straight and its provinces face up. */
export const dawn = defineEffect({ name: "dawn", on: "player", happens: "start a turn" });

/** All attackers are assigned, and the defender is about to answer. */
export const attack = defineEffect({ name: "attack", on: "card", happens: "attack" });

/** All defenders are assigned, and the battles are about to be fought. */
export const defend = defineEffect({ name: "defend", on: "card", happens: "defend" });
