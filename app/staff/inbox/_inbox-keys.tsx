"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { defaultKeybindingsHandlerIgnore, tinykeys } from "tinykeys";

interface Props {
  currentId?: string;
  nextPath?: string;
  previousPath?: string;
}

function isIgnored(event: KeyboardEvent): boolean {
  const isInDialog =
    event.target instanceof Element && event.target.closest("dialog, [role=dialog]");
  return Boolean(isInDialog) || defaultKeybindingsHandlerIgnore(event);
}

/** Binds the inbox's keys, except while a field has focus. No key submits a decision. */
export function InboxKeys({ currentId, nextPath, previousPath }: Props): null {
  const router = useRouter();

  useEffect(() => {
    document.querySelector("#inbox-items [aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [currentId]);

  useEffect(() => {
    const openPath = (path?: string): void => {
      if (path) router.push(path, { scroll: false });
    };
    return tinykeys(
      window,
      {
        j() {
          openPath(nextPath);
        },
        k() {
          openPath(previousPath);
        },
        a() {
          document.querySelector<HTMLFormElement>("form#assign-to-me")?.requestSubmit();
        },
        c(event) {
          // Otherwise the letter is typed into the field that receives focus.
          event.preventDefault();
          document
            .querySelector<HTMLElement>("#decision :is(input:not([type=hidden]), textarea)")
            ?.focus();
        },
      },
      { ignore: isIgnored },
    );
  }, [router, nextPath, previousPath]);

  return null;
}
