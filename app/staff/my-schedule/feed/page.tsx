import type { ReactNode } from "react";
import { Field } from "@/app/_components/field";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import { MY_SCHEDULE_PATH } from "@/app/_server/home-path";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  FEED_FUTURE_DAYS,
  FEED_PAST_DAYS,
  findCalendarFeed,
  findOwnProvider,
} from "@/lib/features/booking";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { buildFeedUrl, readFeedToken } from "../_feed-token";
import { unlinkedScreen } from "../_unlinked-screen";

function renderButton(operation: "create" | "revoke", label: string, className: string): ReactNode {
  return (
    <PostForm action="/api/staff/my-schedule/feed" hidden={{ operation }}>
      <button className={className}>{label}</button>
    </PostForm>
  );
}

export default defineStaffPage(
  { access: "provider" },
  async ({ app, context, business, query }) => {
    if (!(await findOwnProvider(context))) return unlinkedScreen;
    const token = query.done === "created" ? await readFeedToken() : undefined;
    const feed = await findCalendarFeed(context, token);
    const url = token && feed?.isTokenCurrent ? await buildFeedUrl(app, token) : null;
    const nameFormat = business.hasFullNamesInFeeds ? "full name" : "initials";
    return {
      title: "Calendar feed",
      lead: `See your appointments in your own calendar, from ${FEED_PAST_DAYS} days back to ${FEED_FUTURE_DAYS} days ahead. Each shows only its time and the ${business.customerNoun}'s ${nameFormat}.`,
      back: { href: MY_SCHEDULE_PATH, label: "My schedule" },
      notice: !feed && query.done === "revoked" && (
        <Notice>
          <p>The feed is off. Its link no longer works.</p>
        </Notice>
      ),
      content: (
        <div className="card space-y-4">
          {url && (
            <Field
              name="url"
              label="Your private link"
              hint="Copy it now: it is shown only once. In your calendar app, add a calendar from a URL and paste it. Anyone who has the link can read the feed."
              defaultValue={url}
              rows={2}
              readOnly
              className="font-mono break-all"
            />
          )}
          <p className="text-muted">
            {feed
              ? `On since ${formatDateTime(feed.createdAt.getTime(), business.timeZone)}. Replacing the link stops the old one.`
              : "You have no feed. Calendar apps can take hours to show a change, so check My schedule for today."}
          </p>
          <div className="actions">
            {feed
              ? renderButton("create", "Replace link", "button-plain")
              : renderButton("create", "Create link", "button")}
            {feed && renderButton("revoke", "Turn off feed", "button-plain")}
          </div>
        </div>
      ),
    };
  },
);
