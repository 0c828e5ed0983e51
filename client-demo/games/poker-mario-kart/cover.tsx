import { parseCards } from "facedown/kits/cards";
import type { Kart } from "../../../schema/poker-mario-kart.ts";
import type { Cover } from "../../page.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { Art } from "./art.tsx";
import "./cover.css";

function Emblem() {
  return (
    <div class="kart-emblem" aria-hidden="true">
      <div>
        {parseCards("Qd Kc Ah").map((card) => (
          <PlayingCard key={card} card={card} />
        ))}
      </div>
      {["banana-peel", "green-shell", "lightning", "star"].map((id) => (
        <Art key={id} id={id} />
      ))}
    </div>
  );
}

export default {
  pitch: "Five-card draw with shells, ink and lightning. Fall behind, and your items get better.",
  Emblem,
  quick: { rules: { anteStep: 5 }, turnSeconds: 180 },
} satisfies Cover<Kart>;
