import { EmptyState } from "@/app/_components/empty-state";
import { definePage } from "@/app/_server/define-page";
import { readMailbox } from "@/lib/demo/email/read-mailbox";
import { formatDateTime } from "@/lib/shared/time/format-time";

export default definePage({ access: "demo" }, async ({ app, business }) => {
  const emails = await readMailbox();
  const { portalUrl } = await app.mailer.addresses();
  return {
    title: "The demo's email",
    lead: "Everything that the demo sends ends up here, whoever it is addressed to.",
    content:
      emails.length === 0 ? (
        <EmptyState title="No email yet">
          Ask for a sign-in code, or book an appointment.
        </EmptyState>
      ) : (
        emails.map(({ id, to, subject, receivedAt, text }) => (
          <article key={id} className="card space-y-3">
            <div>
              <h2>{subject}</h2>
              <p className="text-sm text-muted">
                To {to}, {formatDateTime(receivedAt, business.timeZone)}
              </p>
            </div>
            <p className="whitespace-pre-line">
              {text.split(/(http\S+)/).map((part, index) =>
                part.startsWith(`${portalUrl}/`) ? (
                  <a key={index} href={part} className="link">
                    open the link
                  </a>
                ) : (
                  part
                ),
              )}
            </p>
          </article>
        ))
      ),
  };
});
