import type { ReactNode } from "react";
import { Icon } from "@/app/_components/icon";
import { PostForm } from "@/app/_components/post-form";
import { DEMO_USERS } from "@/lib/demo/demo-user";

export function DemoSignIn({ next }: { next: string }): ReactNode {
  return (
    <PostForm action="/api/demo/sign-in" hidden={{ next }} className="card space-y-2">
      <h2 className="pb-1">One-click demo sign-in</h2>
      {Array.from(DEMO_USERS, ([email, { name, role }]) => (
        <button key={email} name="email" value={email} className="choice">
          <span className="flex-1 font-medium">
            {name} <span className="font-normal text-muted">({role})</span>
          </span>
          <Icon name="right" className="size-5 text-muted" />
        </button>
      ))}
    </PostForm>
  );
}
