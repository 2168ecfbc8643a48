import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import type { PageContext } from "@/app/_server/define-page";
import { getCustomerCasePath, listCustomerOpenCases } from "@/lib/features/cases";

/** A notice for each of the customer's requests whose outcome is still unknown. */
export async function renderOpenCasesNotice({
  context,
  actor,
}: Pick<PageContext<"public" | "billing">, "context" | "actor">): Promise<ReactNode> {
  const openCases = actor ? await listCustomerOpenCases({ ...context, actor }) : [];
  return openCases.map(({ reference, title }) => (
    <Notice key={reference}>
      <p>
        We are still checking whether “{title}” went through. Please don't repeat it.{" "}
        <a href={getCustomerCasePath(reference)} className="link whitespace-nowrap">
          Follow {reference}
        </a>
      </p>
    </Notice>
  ));
}
