import type { ReactNode } from "react";
import { PostForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";

/** A back control that ends the pending flow and then opens `path`. */
export function buildCancelFlowBack(label: string, path: string): Screen["back"] {
  return { label, href: "/api/runtime/cancel", fields: { next: path } };
}

export function CancelFlowButton(): ReactNode {
  return (
    <PostForm action="/api/runtime/cancel">
      <button className="link py-2">Start over</button>
    </PostForm>
  );
}
