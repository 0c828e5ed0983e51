import { ArraySchema, defineGame, filter, one, owner, Seat, spec, type, z } from "facedown";
import { highest, tableOf, upTo } from "./table.ts";

/** A draft. Each seat keeps a card of its pack face down, and passes the rest on. */
export function draft(leak = "none") {
  const seesPack = (viewer, { seat, pack }, { seats }) =>
    viewer === seat ||
    (leak === "the next pack is seen" && pack.length === 3 && viewer === (seat + 1) % seats.length);

  class Drafter extends Seat {
    @filter(seesPack) @type(["uint8"]) pack = new ArraySchema();
    @filter(owner) @type(["uint8"]) kept = new ArraySchema();
    @type("uint8") sets = 0;
  }
  const declared = spec({
    id: "draft",
    state: tableOf(Drafter),
    seats: { min: 3, max: 5 },
    phases: ["deal", "pick"],
    moves: { keep: {} },
    events: { passed: {} },
    rules: z.object({ pass: z.enum(["left", "right"]).default("left") }),
  });
  const setsIn = (kept) => upTo(6).filter((k) => kept.filter((c) => c % 6 === k).length > 2).length;

  return defineGame(declared, {
    phases: {
      deal: {
        enter({ players, chance, reveal }) {
          const deck = chance.shuffle(upTo(48));
          for (const player of players) player.pack = reveal(deck.splice(-6), player.seat);
        },
        next: "pick",
      },
      pick: {
        offers: ({ player }) => ({ keep: { card: one(player.pack) } }),
        sealed({ rules, players, reveal, emit, end }, choices) {
          const left = choices.map(({ player, args }) => {
            player.kept.push(args.card);
            if (leak === "sets are counted early") player.sets = setsIn(player.kept);
            return player.pack.filter((card) => card !== args.card);
          });
          for (const player of players) {
            const { seat } = player;
            const from = (seat + (rules.pass === "left" ? -1 : 1) + left.length) % left.length;
            player.pack = reveal(left[from], seat);
            const wrong = leak === "passing right tells the wrong seat" && rules.pass === "right";
            emit("passed", { pack: player.pack }, wrong ? (seat + 2) % left.length : seat);
          }
          if (left[0].length === 0) end(highest(reveal(players.map(({ kept }) => setsIn(kept)))));
        },
        next: "pick",
      },
    },
  });
}
