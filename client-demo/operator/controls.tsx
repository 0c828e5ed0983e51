import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../design/confirm.tsx";
import { toast } from "../design/toasts.tsx";
import { newKey } from "./api.ts";

interface ButtonProps {
  label: string;
  /** What will happen, for something to be asked about first. */
  warning?: string | undefined;
  /** It may give a sentence that says what it did. */
  run(): Promise<unknown>;
}

/** A button that does something on the server, and says how that went. */
export function Command({ label, warning, run }: ButtonProps) {
  const [stage, setStage] = useState<"asking" | "busy">();
  async function go() {
    setStage("busy");
    const said = await run().catch(({ message }) => message);
    if (typeof said === "string") toast(said);
    setStage(undefined);
  }
  return (
    <>
      <button
        type="button"
        class={warning ? "button danger" : "button"}
        disabled={stage === "busy"}
        onClick={warning ? () => setStage("asking") : go}
      >
        {label}
      </button>
      {stage === "asking" && (
        <Confirm
          title={`${label}?`}
          verb="Yes, do it"
          onConfirm={go}
          onClose={() => setStage(undefined)}
        >
          {warning}
        </Confirm>
      )}
    </>
  );
}

interface FormProps {
  verb: string;
  /** `key` stays the same while the same entries are sent again after a failure. */
  send(field: (name: string) => string, key: string): unknown;
  children: ComponentChildren;
}

/** A form that shows why it failed. */
export function Form({ verb, send, children }: FormProps) {
  const [key, setKey] = useState(newKey);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const fields = new FormData(form);
    setBusy(true);
    setProblem("");
    try {
      await send((name) => String(fields.get(name) ?? "").trim(), key);
      form.reset();
      setKey(newKey());
    } catch (error) {
      setProblem((error as Error).message);
    }
    setBusy(false);
  }
  return (
    <form method="post" onSubmit={submit} onInput={() => setKey(newKey())}>
      {children}
      <button type="submit" class="button primary" disabled={busy}>
        {verb}
      </button>
      {problem && <p role="alert">{problem}</p>}
    </form>
  );
}
