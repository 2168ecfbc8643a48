import type { ReactNode } from "react";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { describeWeeklyHours } from "@/lib/shared/time/hours";

export function PhoneLink({ phone }: { phone: string }): ReactNode {
  // Excludes an extension or a second number, whose digits would be dialed with the first.
  const number = /\+?\d[\d\s().–-]{5,}/.exec(phone)?.[0] ?? phone;
  return (
    <a href={`tel:${number.replace(/[^\d+]/g, "")}`} className="link inline-block">
      {phone}
    </a>
  );
}

export function BusinessDetails({ business }: { business: BusinessSettings }): ReactNode {
  const { openingHours, address, phone } = business;
  if (openingHours.length === 0 && !address && !phone) return null;
  return (
    <div className="card grid gap-6 sm:grid-cols-2">
      {openingHours.length > 0 && (
        <section className="space-y-2">
          <h2>Opening hours</h2>
          <dl className="space-y-1">
            {describeWeeklyHours(openingHours).map(({ days, hours }) => (
              <div key={days} className="flex max-w-sm flex-wrap justify-between gap-x-4">
                <dt className="text-muted">{days}</dt>
                <dd>{hours}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      {(address || phone) && (
        <section className="space-y-2">
          <h2>Find us</h2>
          {address && <p className="text-muted">{address}</p>}
          {phone && <PhoneLink phone={phone} />}
        </section>
      )}
    </div>
  );
}
