import type { ReactNode } from "react";
import type { BookableService } from "@/lib/features/booking";

type Provider = BookableService["providers"][number];

/** Decorative, because the name is rendered next to it. */
export function ProviderPhoto({ providerId }: { providerId: string }): ReactNode {
  return (
    <img
      src={`/api/providers/${providerId}/photo`}
      alt=""
      loading="lazy"
      className="size-16 shrink-0 rounded-full object-cover"
    />
  );
}

export function ProviderProfiles({ providers }: { providers: Provider[] }): ReactNode {
  return (
    <section className="space-y-3">
      <h2>Who you can see</h2>
      <ul className="grid gap-3 md:grid-cols-2">
        {providers.map(({ id, name, title, bio, hasPhoto }) => (
          <li key={id} className="card flex gap-4 sm:p-5">
            {hasPhoto && <ProviderPhoto providerId={id} />}
            <div className="min-w-0">
              <p className="font-semibold">{name}</p>
              {title && <p className="text-sm text-muted">{title}</p>}
              {bio && <p className="mt-2 text-sm whitespace-pre-line">{bio}</p>}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
