// Plays the search bot against the bundled games' own bots, for the table in docs/bots.md.
import { type GameRoomClass, searchBot } from "facedown/server";
import { simulate, simulationText } from "facedown/simulate";
import { rooms } from "../rooms/index.ts";

const ROWS = [
  { id: "poker-mario-kart", rules: { chips: 20 }, playouts: 400, matches: 20, others: ["random"] },
  { id: "poker-mario-kart", rules: { chips: 20 }, playouts: 400, matches: 40, others: ["normal"] },
  { id: "arena", rules: { rounds: 1 }, playouts: 150, matches: 6, others: ["normal"] },
  { id: "dealer", rules: {}, playouts: 150, matches: 30, others: [] },
];

for (const { id, rules, playouts, matches, others } of ROWS) {
  const { game, bots } = rooms.find((room) => room.game.spec.id === id) as GameRoomClass;
  const module = new URL(`../rooms/${id}/rules.ts`, import.meta.url);
  const search = searchBot(game, { module, playouts });
  const options = { bots: ["search", ...others], matches, rules };
  console.log(simulationText(await simulate({ game, bots: { ...bots, search } }, options)));
}
