import { getConfig } from "@/lib/platform/config/config";

/** Only the fake Stripe writes its state file, so the site posts each change to it. */
export async function postToDemoStripe(
  path: string,
  form: Record<string, string> = {},
): Promise<void> {
  const url = new URL(`/v1/${path}`, getConfig().DUEBOOK_DEMO_STRIPE);
  await fetch(url, { method: "POST", body: new URLSearchParams(form) });
}
