import { parseCard } from "facedown/kits/cards";
import { type Sandbox, sandbox } from "../../../schema/sandbox.ts";
import { KeyboardHelp } from "../../objects/surface.tsx";
import type { GamePage } from "../../page.ts";
import { cardName, PlayingCard } from "../../pieces/card.tsx";
import { Die } from "../../pieces/die.tsx";
import { Chip } from "./pieces.tsx";
import { Table } from "./table.tsx";

const cards = (count: number) => (count === 1 ? "a card" : `${count} cards`);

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
        <li>Throw a die to roll it.</li>
        <li>Deal gives everyone a card. Gather shuffles all 52 into one deck, hands included.</li>
      </ul>
      <KeyboardHelp />
      <p>
        Shift and Enter lifts a whole pile. D draws, F flips, T turns, S shuffles, E deals, R rolls.
      </p>
    </div>
  ),
  describe(event, names) {
    const who = "seat" in event ? names[event.seat] : "";
    switch (event.type) {
      case "flipped":
        return `${who} turned cards over.`;
      case "shuffled":
        return `${who} shuffled ${cards(event.count)}.`;
      case "drew":
        return `${who} took ${cards(event.count)}.`;
      case "dealt":
        return `${who} dealt ${cards(event.count)}.`;
      case "played":
        return `${who} played ${event.face === undefined ? "a card face down" : `the ${cardName(event.face)}`}.`;
      case "rolled":
        return `${who} rolled a ${event.value}.`;
      case "gathered":
        return `${who} gathered and shuffled all the cards.`;
      default:
        return undefined;
    }
  },
};

export default page;
