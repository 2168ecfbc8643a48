import { headers } from "next/headers";
import type { ReactNode } from "react";

/** The CSP forbids style attributes, and requires the response's nonce on a style element. */
export async function AccentStyle({ color }: { color: string }): Promise<ReactNode> {
  const policy = (await headers()).get("content-security-policy") ?? "";
  return (
    <style nonce={/'nonce-(.+?)'/.exec(policy)?.[1]}>{`:root{--color-accent:${color}}`}</style>
  );
}
