// What the prompt says.
import type { Scene } from "./slot.tsx";
import type { Props } from "./view.ts";

/** Whom the table is waiting for. */
export function waitingText({ state, waiting, event }: Props): string {
  const name = state.seats[waiting[0] ?? -1]?.name;
  if (event || !name) return "Play goes on…";
  if (state.payment) return `${name} is paying for ${state.payment.card}.`;
  return `Waiting for ${name}.`;
}

/** What the viewer is asked. */
export function askingText({ table, deeds, picks }: Scene): string {
  const { question, phase, active } = table.state;
  const marked = deeds.filter(({ card }) => card !== undefined).map(({ verb }) => verb);
  if (question) return question.prompt;
  if (phase === "action") {
    return marked.length > 0
      ? "Your action: use a lit card, or pass."
      : "Your action: no card of yours can be used now.";
  }
  if (phase === "dynasty") {
    return marked.includes("Recruit")
      ? "Recruit or discard cards in your provinces, or end your turn."
      : "There is nothing that you can recruit now. You may discard face-up province cards.";
  }
  if (!picks.orders.side) {
    return active === table.seat
      ? "Your attackers are in place."
      : "You are attacked, and have nobody left to send.";
  }
  const opening = active === table.seat ? "Attack?" : "You are attacked!";
  return `${opening} Pick a province, then who goes there, and confirm.`;
}

/** What passing would do just now. */
export function passText({ table: { state, seat }, picks }: Scene): string {
  if (state.phase === "action") return state.passes > 0 ? "Pass, and end the phase" : "Pass";
  if (state.phase === "dynasty") return "End turn";
  const sent = Object.values(state.battlefield).some(
    (card) => card.seat === seat && card.assigned >= 0,
  );
  const side = state.active === seat ? "attack" : "defend";
  if (!sent && picks.orders.plan.size === 0) return `Do not ${side}`;
  return side === "attack" ? "Confirm the attack" : "Confirm the defence";
}
