import { gameRoom } from "facedown/server";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { serveDoomed } from "../../loadtest/soak/doomed.ts";
import { AddingRoom, StakedRoom } from "../recovery/games.ts";

await serveDoomed([AddingRoom, StakedRoom, gameRoom(ticTacToe)]);
