import { type Kitchen, kitchen, starsOf } from "../../../schema/kitchen.ts";
import { KeyboardHelp } from "../../objects/keyboard-help.tsx";
import type { GamePage } from "../../page.ts";
import { Art, Drawings } from "./art.tsx";
import { Table } from "./table.tsx";
import { describe } from "./words.ts";

const STEPS = [
  { way: ["tomato-raw", "board", "tomato-ready"], text: "Chop tomatoes and lettuce on a board." },
  { way: ["patty-raw", "stove", "patty-ready"], text: "Fry patties, and take them off in time." },
  { way: ["bun-ready", "plate", "hatch"], text: "Plate an order and take it to the hatch." },
  { way: ["patty-burnt", "bin"], text: "The bin takes mistakes, and empties plates." },
];

const VERDICTS = ["No stars this time", "One star", "Two stars!", "Three stars!"];

const page: GamePage<Kitchen> = {
  spec: kitchen,
  pitch: "Chop, fry and plate against the clock, alone or with three friends.",
  quick: { seats: 4 },
  Table,
  Emblem: () => (
    <div class="kitchen-emblem">
      <Drawings />
      <Art of={["stove", "patty-ready", "steam"]} />
      <Art of={["plate"]} holding={["bun", "lettuce", "patty", "tomato"]} />
      <Art of={["board", "tomato-raw"]} />
    </div>
  ),
  Help: ({ terms }) => (
    <div class="prose">
      <Drawings />
      <p>
        Fill as many orders as you can in {terms.rules.seconds} seconds. Drag things, or tap one and
        then where it should go. The badge on each shows where that is.
      </p>
      {STEPS.map(({ way, text }) => (
        <p key={text} class="kitchen-step">
          <span class="kitchen-way">
            {way.map((name) => (
              <Art key={name} of={[name]} />
            ))}
          </span>
          {text}
        </p>
      ))}
      <p>
        A dish pays 10 for each food, up to 10 for speed, and up to 10 for a run with no order
        missed. One star wins the shift. Friends can join at any time.
      </p>
      <KeyboardHelp />
    </div>
  ),
  headline: (state) => (state.ending === "finished" ? VERDICTS[starsOf(state)] : undefined),
  describe,
};

export default page;
