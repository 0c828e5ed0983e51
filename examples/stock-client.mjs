// Plays Poker Mario Kart from the offers alone. Run it twice, or give it a match's id to watch.
import { Client } from "@colyseus/sdk";

const [match] = process.argv.slice(2);
const client = new Client(process.env.SERVER ?? "http://127.0.0.1:2567");
await client.auth.signInAnonymously({ name: `Script ${process.pid}` });
const room = match
  ? await client.joinById(match, { watch: true })
  : await client.joinOrCreate("poker-mario-kart", { rules: { anteStep: 5 }, pace: 0 });
console.log(`In match ${room.roomId}`);

const any = (list) => list[Math.floor(Math.random() * list.length)];
function fillIn({ kind, of, min, max }) {
  if (kind === "one") return any(of);
  const amount = min + Math.floor(Math.random() * (max - min + 1));
  return kind === "int" ? amount : of.slice(0, amount);
}

let answered;
room.onMessage("update", async ({ turn, events }) => {
  const { over, round, seats } = room.state;
  if (events.some(({ type }) => type === "roundOver")) {
    console.log(`Chips: ${seats.map(({ chips }) => chips).join(" to ")}`);
  }
  if (over) {
    console.log(`${seats[room.state.winners[0]]?.name ?? "Nobody"} wins in round ${round}`);
    await room.leave();
  } else if (turn && turn.id !== answered) {
    answered = turn.id;
    const { name, args } = any(turn.offers);
    const filled = Object.entries(args).map(([key, choice]) => [key, fillIn(choice)]);
    await room.request("move", { turn: turn.id, name, args: Object.fromEntries(filled) });
  }
});
