"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";

/** Only for display: `parseMoney` needs `Map.getOrInsertComputed`, which browsers may lack. */
function readAmount(form: HTMLFormElement, name: string): number {
  const value = new FormData(form).get(name);
  return typeof value === "string" ? Number(value.replace(/[\p{Sc},\s]/gu, "")) : NaN;
}

/** The enclosing form's `amount` less its `insurance`. It is empty without JavaScript. */
export function CustomerShareOutput({ currency }: { currency: string }): ReactNode {
  const outputRef = useRef<HTMLOutputElement>(null);
  const [share, setShare] = useState(NaN);
  useEffect(() => {
    const form = outputRef.current?.form;
    if (!form) return;
    const updateShare = (): void => {
      setShare(readAmount(form, "amount") - readAmount(form, "insurance"));
    };
    updateShare();
    form.addEventListener("input", updateShare);
    return () => {
      form.removeEventListener("input", updateShare);
    };
  }, []);
  return (
    <output ref={outputRef} className="block min-h-7 text-lg font-semibold">
      {share >= 0 &&
        `Their share of this visit: ${share.toLocaleString("en-US", { style: "currency", currency })}`}
    </output>
  );
}
