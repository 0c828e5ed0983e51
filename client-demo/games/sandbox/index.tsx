import { parseCard } from "facedown/kits/cards";
import { type Sandbox, sandbox } from "../../../schema/sandbox.ts";
import { KeyboardHelp } from "../../objects/keyboard-help.tsx";
import type { GamePage } from "../../page.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { Die } from "../../pieces/die.tsx";
import { Chip } from "./pieces.tsx";
import { Table } from "./table.tsx";
import { describe } from "./words.ts";

const page: GamePage<Sandbox> = {
  spec: sandbox,
  pitch: "A deck, dice and chips on a table with no rules. Bring your own game.",
  quick: { seats: 6 },
  Table,
  Emblem: () => (
    <div class="sandbox-emblem" aria-hidden="true">
      <PlayingCard />
      <PlayingCard card={parseCard("Qh")} />
      <Die value={5} />
      <Chip value={25} />
    </div>
  ),
  Help: () => (
    <div class="prose">
      <p>
        There are no rules here: play whatever you agree on. Nobody's browser is told a face-down
        card or another player's hand.
      </p>
      <ul>
        <li>Drag a pile to take its top card, or drag its number to move all of it.</li>
        <li>Drop cards on a pile to stack them, or on a name to put them in that hand.</li>
        <li>Tap a pile, a die or a card in your hand for what you can do with it.</li>
        <li>Throw a die to roll it. The chips are only counters, and are not from your wallet.</li>
        <li>Deal gives everyone a card. Gather shuffles all 52 into one deck, hands included.</li>
      </ul>
      <p>Bring others in, or leave the table, from the Menu.</p>
      <KeyboardHelp />
      <p>
        Shift and Enter lifts a whole pile. D draws, F flips, T turns, S shuffles, E deals, R rolls.
      </p>
    </div>
  ),
  describe,
};

export default page;
