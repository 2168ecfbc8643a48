import { nanoid } from "nanoid";
import type { ComponentProps, ReactNode } from "react";
import { PostForm } from "@/app/_components/post-form";

/** Adds `nonce`, the idempotency key, so a repeated submission writes once. */
export function FrontDeskForm({
  action,
  hidden,
  ...rest
}: ComponentProps<typeof PostForm>): ReactNode {
  return (
    <PostForm action={`/api/staff/${action}`} hidden={{ ...hidden, nonce: nanoid() }} {...rest} />
  );
}
