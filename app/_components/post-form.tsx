import { nanoid } from "nanoid";
import type { ReactNode } from "react";
import type { JsonObject } from "@/lib/shared/json";

interface PostFormProps {
  action: string;
  hidden?: NodeJS.Dict<string | number>;
  className?: string;
  children: ReactNode;
}

export function HiddenFields({ hidden = {} }: Pick<PostFormProps, "hidden">): ReactNode {
  return Object.entries(hidden).map(
    ([name, value]) =>
      value !== undefined && <input key={name} type="hidden" name={name} value={value} />,
  );
}

export function PostForm({
  id,
  action,
  hidden,
  className,
  children,
}: PostFormProps & { id?: string }): ReactNode {
  return (
    <form id={id} method="post" action={action} className={className}>
      <HiddenFields hidden={hidden} />
      {children}
    </form>
  );
}

/** A GET form, which opens `action` with its fields as the query. */
export function QueryForm({
  hidden,
  children,
  ...rest
}: PostFormProps & { target?: string }): ReactNode {
  return (
    <form {...rest}>
      <HiddenFields hidden={hidden} />
      {children}
    </form>
  );
}

interface InvokeFormProps extends Pick<PostFormProps, "className" | "children"> {
  tool: string;
  /** The preset tool arguments. Fields named `arguments.x` are merged into them. */
  known?: JsonObject;
  /** The account that the page shows. The invocation fails if another is verified by then. */
  accountId?: string;
  /** The URL fragment of the next page. */
  anchor?: string;
}

export function InvokeForm({
  tool,
  known = {},
  accountId,
  anchor,
  ...rest
}: InvokeFormProps): ReactNode {
  const action = `/api/runtime/invoke${anchor ? `#${anchor}` : ""}`;
  return (
    <PostForm
      action={action}
      hidden={{ tool, arguments: JSON.stringify(known), nonce: nanoid(), accountId }}
      {...rest}
    />
  );
}
