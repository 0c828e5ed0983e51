// Compiled, never run. Each mistake stands beside the same thing written correctly.
import { ArraySchema, args, defineGame, GameState, int, one, Seat, spec, type, z } from "facedown";
import { gameRoom } from "facedown/server";
import { checkGame, testMatch } from "facedown/testing";

class Table extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type("uint8") pot = 0;
}

const betting = spec({
  id: "betting",
  state: Table,
  seats: 2,
  phases: ["play"],
  moves: { bet: args<{ chips: number }>(), fold: {} },
  events: { raised: args<{ chips: number }>() },
  rules: z.object({ limit: z.int().default(5) }),
});

const game = defineGame(betting, {
  phases: {
    play: {
      offers: () => ({ bet: { chips: int(1, 5) }, fold: true }),
      moves: {
        bet({ emit, goto }, given) {
          goto("play");
          // @ts-expect-error: no such phase
          goto("plya");
          emit("raised", { chips: given.chips });
          // @ts-expect-error: an audience that may be undefined
          emit("raised", { chips: 1 }, [0].at(0));
          // @ts-expect-error: no such event
          emit("rasied", { chips: 1 });
          // @ts-expect-error: no such field of an event
          emit("raised", { chisp: 1 });
          // @ts-expect-error: no such argument
          given.chisp;
        },
      },
      next: "play",
    },
  },
});

// @ts-expect-error: no such phase
defineGame(betting, { phases: { play: {}, plya: {} } });
// @ts-expect-error: a phase is missing
defineGame(betting, { phases: {} });
// @ts-expect-error: no such next phase
defineGame(betting, { phases: { play: { next: "plya" } } });
// @ts-expect-error: no such move to handle
defineGame(betting, { phases: { play: { moves: { bte() {} } } } });
// @ts-expect-error: no such move to offer
defineGame(betting, { phases: { play: { offers: () => ({ flod: true }) } } });
// @ts-expect-error: no such argument to offer
defineGame(betting, { phases: { play: { offers: () => ({ bet: { chisp: int(1, 5) } }) } } });
// @ts-expect-error: an argument of the wrong type
defineGame(betting, { phases: { play: { offers: () => ({ bet: { chips: one(["a"]) } }) } } });
// @ts-expect-error: no such move for a time-out
defineGame(betting, { phases: { play: { timeout: () => ({ name: "flod", args: {} }) } } });
defineGame(betting, { phases: { play: { timeout: () => ({ name: "fold" }) } } });
// @ts-expect-error: this move needs its arguments
defineGame(betting, { phases: { play: { timeout: () => ({ name: "bet" }) } } });

const table = testMatch(game, { rules: { limit: 2 } });
const ann = table.seat(0);
ann.move("bet", { chips: ann.view.pot });
ann.move("fold");
ann.act("resign");
ann.heard("raised").map(({ chips }) => chips + 1);
table.arrange((state) => {
  state.phase = "play";
  // @ts-expect-error: no such phase
  state.phase = "plya";
});
// @ts-expect-error: no such move
ann.move("flod");
// @ts-expect-error: no such argument
ann.move("bet", { chisp: 1 });
// @ts-expect-error: an argument of the wrong type
ann.move("bet", { chips: "1" });
// @ts-expect-error: the arguments are missing
ann.move("bet");
// @ts-expect-error: this move has no arguments
ann.move("fold", { chips: 1 });
// @ts-expect-error: no such action
ann.act("resing");
// @ts-expect-error: no such event
ann.heard("rasied");
// @ts-expect-error: no such field
ann.view.pto;
// @ts-expect-error: no such option
testMatch(game, { rules: { limti: 2 } });

checkGame({ game, bots: { meek: () => ({ name: "fold", args: {} }) } }, { secretMoves: ["bet"] });
gameRoom(game, { bots: { meek: () => ({ name: "fold" }) } });
// @ts-expect-error: this move needs its arguments
gameRoom(game, { bots: { rash: () => ({ name: "bet" }) } });
checkGame(class extends gameRoom(game) {}, { secretMoves: ["bet"] });
// @ts-expect-error: no such move
checkGame(game, { secretMoves: ["bte"] });
// @ts-expect-error: no such option
checkGame(game, { variants: [{ rules: { limti: 2 } }] });
