import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import type { PageContext } from "@/app/_server/define-page";
import { withQuery } from "@/app/_server/local-path";
import { hasPendingLink } from "@/lib/features/people";

export function getConfirmBirthDatePath(next: string): string {
  return withQuery("/confirm-birth-date", { next });
}

/** Omits the person's name, because the email address on the record may be mistyped. */
export async function renderPendingLinkNotice({
  context,
  actor,
}: Pick<PageContext<"public">, "context" | "actor">): Promise<ReactNode> {
  if (!actor || !(await hasPendingLink({ ...context, actor }))) return null;
  return (
    <Notice>
      <p>
        We have a record with your email address.{" "}
        <a href={getConfirmBirthDatePath("/appointments")} className="link">
          Confirm the date of birth
        </a>{" "}
        to see its appointments.
      </p>
    </Notice>
  );
}
