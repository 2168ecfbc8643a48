import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { Icon } from "@/app/_components/icon";
import { Section } from "@/app/_components/section";
import type { ResourceKind } from "@/lib/features/booking";
import { SETTINGS_PATH } from "./_define-settings-page";
import { SettingsButton } from "./_settings-form";

interface Resource {
  id: string;
  name: string;
  archivedAt: Date | null;
}

export function joinNames(records: Resource[]): string {
  return records.map(({ name }) => name).join(", ");
}

/** `warning` is the reason why an active record cannot be booked. */
export function ResourceList({
  kind,
  rows,
}: {
  kind: ResourceKind;
  rows: (Resource & { summary: string; warning?: string | false })[];
}): ReactNode {
  return (
    <>
      {rows.length > 0 && (
        <ul className="rows">
          {rows.map(({ id, name, archivedAt, summary, warning }) => (
            <li key={id}>
              <a href={`${SETTINGS_PATH}/${kind}s/${id}`} className="row grid-cols-[1fr_auto]">
                <span>
                  <span className="mr-2 font-semibold">{name}</span>
                  {archivedAt ? (
                    <Badge>Archived</Badge>
                  ) : (
                    warning && <Badge tone="caution">{warning}</Badge>
                  )}
                  <span className="block text-sm whitespace-pre-line text-muted">{summary}</span>
                </span>
                <Icon name="right" className="size-5 text-muted" />
              </a>
            </li>
          ))}
        </ul>
      )}
      <div className="actions">
        <a href={`${SETTINGS_PATH}/${kind}s/new`} className="button">
          Add a {kind}
        </a>
      </div>
    </>
  );
}

export function ArchiveSection({
  kind,
  resource: { id, archivedAt },
}: {
  kind: ResourceKind;
  resource: Resource;
}): ReactNode {
  const verb = archivedAt ? "Restore" : "Archive";
  return (
    <Section title={verb}>
      <p className="text-muted">
        {archivedAt
          ? `This ${kind} is archived, so nothing new can be booked with it.`
          : "Archiving stops new bookings. Appointments that are booked stand, and you can undo it."}
      </p>
      <SettingsButton
        name="archive"
        hidden={{ id, kind, to: archivedAt ? "live" : "archived" }}
        className="button-plain"
        returnPath={`${SETTINGS_PATH}/${kind}s`}
      >{`${verb} this ${kind}`}</SettingsButton>
    </Section>
  );
}
