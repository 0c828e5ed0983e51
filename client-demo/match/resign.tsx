import { Confirm } from "../design/confirm.tsx";
import { chipsText } from "../pieces/amount.tsx";

interface Props {
  stake: number | undefined;
  onConfirm(): unknown;
  onClose(): void;
}

/** Asks before a whole match is given up. */
export function ConfirmResigning({ stake, ...answers }: Props) {
  return (
    <Confirm title="Resign the match?" verb="Yes, resign and lose" {...answers}>
      You cannot win it after that{stake ? `, and you lose your ${chipsText(stake)} chips` : ""}.
    </Confirm>
  );
}
