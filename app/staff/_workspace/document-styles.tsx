"use client";

import { useEffect } from "react";

// React Aria reads this global for the style elements that it inserts. Each response has a new
// nonce, but the policy in force is the document's.
if (typeof document !== "undefined") {
  const nonce = document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce;
  Object.assign(globalThis, { __webpack_nonce__: nonce });
}

/** Sets `accentColor` on the root element, for dialogs in portals outside the workspace. */
export function DocumentStyles({ accentColor }: { accentColor: string }): null {
  useEffect(() => {
    document.documentElement.style.setProperty("--color-accent", accentColor);
  }, [accentColor]);
  return null;
}
