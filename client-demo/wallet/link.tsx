import { Chips } from "../pieces/chips.tsx";
import { useFunds } from "./funds.ts";
import "./wallet.css";

/** For the bar: the balance, as the way to the wallet. */
export function WalletLink() {
  const { value: funds } = useFunds();
  return (
    <a class="button quiet wallet-link" href="#/wallet">
      <span class={funds ? "wallet-word" : undefined}>Wallet</span>
      {funds && <Chips amount={funds.balance} />}
    </a>
  );
}
