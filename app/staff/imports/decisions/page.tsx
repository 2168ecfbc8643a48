import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { EmptyState } from "@/app/_components/empty-state";
import { Field } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { Pagination } from "@/app/_components/staff/list-controls";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  countMatchingReviews,
  listImportReviews,
  type ImportReviewView,
} from "@/lib/features/imports";
import { PageNumber } from "@/lib/platform/db/pagination";
import { formatMoney } from "@/lib/shared/money/money";
import { formatCount } from "@/lib/shared/text/format-count";
import { formatDate } from "@/lib/shared/time/format-time";
import { IMPORT_KIND_LABELS, REVIEW_REASON_LABELS } from "../_labels";

function ReviewRow({
  review,
  currency,
}: {
  review: ImportReviewView;
  currency: string;
}): ReactNode {
  const { accountId, importId, balanceMinor, fileMinor, withheldMinor, changeMinor } = review;
  const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, currency);
  return (
    <li className="row items-start gap-y-3 py-5 md:grid-cols-2">
      <div className="space-y-1.5">
        <h2>
          <a href={`/staff/accounts/${accountId}`} className="link">
            {review.name}
          </a>{" "}
          <span className="text-sm font-normal text-muted">{review.number}</span>
        </h2>
        <p className="flex flex-wrap gap-2">
          {review.reasons.map((reason) => (
            <Badge key={reason} tone="caution">
              {REVIEW_REASON_LABELS[reason].badge}
            </Badge>
          ))}
        </p>
        <p className="text-sm text-muted">
          Duebook has {formatAmount(balanceMinor)} now. The file of {formatDate(review.asOf)}{" "}
          {fileMinor === null ? "does not have this account" : `has ${formatAmount(fileMinor)}`}.
          {withheldMinor === 0 && changeMinor === null && " There is nothing to post."}
        </p>
        {changeMinor !== null && (
          <p className="text-sm text-muted">
            If the file includes what was recorded in Duebook, the balance is{" "}
            {formatAmount(balanceMinor + withheldMinor)}. If it does not, the balance is{" "}
            {formatAmount(balanceMinor + changeMinor)}.
          </p>
        )}
      </div>
      <PostForm
        action="/api/staff/imports/decisions"
        hidden={{ accountId, importId, withheldMinor }}
        className="space-y-3"
      >
        <Field id={`note-${accountId}`} name="note" label="Reason" maxLength={500} required />
        <div className="actions">
          <button name="choice" value="keep" className="button-plain">
            Keep {formatAmount(balanceMinor)}
          </button>
          {changeMinor !== null && (
            <button name="choice" value="adjust" className="button-plain">
              Change to {formatAmount(balanceMinor + changeMinor)}
            </button>
          )}
          {withheldMinor !== 0 && (
            <button name="choice" value="post" className="button-plain">
              Change to {formatAmount(balanceMinor + withheldMinor)}
            </button>
          )}
        </div>
      </PostForm>
    </li>
  );
}

export default defineStaffPage({ access: "owner" }, async ({ context, business, query }) => {
  const reviews = await listImportReviews(context, PageNumber.catch(1).parse(query.page));
  const matchingCount = await countMatchingReviews(context);
  return {
    title: "Balances to decide",
    lead: "An import left these in doubt. They get no reminders until you say which balance is right.",
    back: { href: "/staff/imports", label: "Import" },
    width: "wide",
    content: (
      <>
        {matchingCount > 0 && (
          <PostForm action="/api/staff/imports/decisions/release">
            <button className="button">
              Release {formatCount(matchingCount, IMPORT_KIND_LABELS.accounts)} with nothing to post
            </button>
          </PostForm>
        )}
        {reviews.rows.length === 0 ? (
          <EmptyState title="Nothing to decide">
            When a later file disagrees with a payment, a charge or an agreement made here, or
            leaves an account out, it is listed here.
          </EmptyState>
        ) : (
          <ul className="rows">
            {reviews.rows.map((review) => (
              <ReviewRow key={review.accountId} review={review} currency={business.currency} />
            ))}
          </ul>
        )}
        <Pagination path="/staff/imports/decisions" query={query} page={reviews} />
      </>
    ),
  };
});
