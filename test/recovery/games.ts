import { gameRoom } from "facedown/server";
import { game as diceTable } from "../testing/dice-table.ts";
import { adding, adds } from "./adding.ts";

export const AddingRoom = gameRoom(adding("adding"), { bots: { normal: adds(2) } });
export const StakedRoom = gameRoom(adding("staked", { stake: () => 100 }));
export const DiceRoom = gameRoom(diceTable);
