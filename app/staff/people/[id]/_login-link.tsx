import type { ReactNode } from "react";
import { FrontDeskForm } from "@/app/staff/_front-desk/front-desk-form";
import { MAX_FAILED_LINK_ATTEMPTS, type Person } from "@/lib/features/people";

export function describeLoginLink(person: Person): string {
  if (person.userId) return person.isSelf ? "Their own" : "Through that email address";
  if (person.isUnlinked) return "Unlinked. That address gets no appointment emails";
  if (person.failedLinkCount >= MAX_FAILED_LINK_ATTEMPTS)
    return `Locked after ${MAX_FAILED_LINK_ATTEMPTS} wrong dates of birth`;
  return person.email && person.dateOfBirth ? "After they confirm the date of birth" : "None";
}

export function LoginLinkForms({ person }: { person: Person }): ReactNode {
  const { id, version, email, isUnlinked, failedLinkCount } = person;
  if (!email) return null;
  return (
    <>
      {(isUnlinked || failedLinkCount >= MAX_FAILED_LINK_ATTEMPTS) && (
        <FrontDeskForm
          action={`people/${id}/allow-link`}
          hidden={{ version }}
          className="space-y-3"
        >
          <p>Check with them that {email} is theirs before you allow it.</p>
          <button className="button-plain">Allow sign-in again</button>
        </FrontDeskForm>
      )}
      {!isUnlinked && (
        <details>
          <summary className="link py-1">Unlink this email address</summary>
          <FrontDeskForm
            action={`people/${id}/unlink`}
            hidden={{ version }}
            className="mt-3 space-y-3"
          >
            <p>
              Whoever signs in as {email} will not see or change this person&apos;s appointments, or
              get emails about them. That lasts until you change the address or allow it again.
            </p>
            <button className="button-danger">Unlink</button>
          </FrontDeskForm>
        </details>
      )}
    </>
  );
}
