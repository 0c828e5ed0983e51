import type { ServerEvent } from "../../protocol/events.ts";
import type { Listener } from "../../runtime/outbox.ts";

/** Takes an event, under an `id` that is the same each time it is sent. If it throws, it is sent again. */
export type OnEvent = (event: ServerEvent & { id: string }) => unknown;

/** Posts events to a URL, signed as Standard Webhooks says. */
async function webhook(url: string, secret: string): Promise<Listener> {
  const { Webhook } = await import("standardwebhooks");
  const signer = new Webhook(secret);
  return async ({ id, event: body }, signal) => {
    const now = new Date();
    const headers = {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": signer.sign(id, now, body),
    };
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      signal,
      redirect: "manual",
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`It answered ${response.status}`);
  };
}

/** Who is to get a server's events, by the names under which the outbox keeps them. */
export async function listenersOf(
  onEvent: OnEvent | undefined,
  {
    webhookUrl,
    webhookSecret,
  }: { webhookUrl: string | undefined; webhookSecret: string | undefined },
): Promise<Record<string, Listener>> {
  const listeners: Record<string, Listener> = {};
  if (onEvent)
    listeners.onEvent = async ({ id, event }) => void (await onEvent({ id, ...JSON.parse(event) }));
  if (webhookUrl && webhookSecret) listeners.webhook = await webhook(webhookUrl, webhookSecret);
  return listeners;
}
