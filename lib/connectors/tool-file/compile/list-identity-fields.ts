import { listAuthIdentityFields } from "@/lib/connectors/http/external-tool";
import type { CustomerIdentity } from "@/lib/platform/context/actor";
import { listMappingLeaves } from "../parse/mapping-schema";
import type { ToolSpec } from "../parse/tool-file-schema";

/** The identity fields used by the tool's `auth` and by its `session` mappings. */
export function listRequiredIdentityFields(spec: ToolSpec): (keyof CustomerIdentity)[] {
  const { body, ...members } = spec.request.map;
  const named = [...Object.values(members), spec.behavior.confirmation.preview ?? {}];
  const forwardedArguments = [...spec.depends_on, spec.navigates_to].flatMap(
    (use) => use?.arguments ?? [],
  );
  const mapped = [
    body,
    ...named.flatMap((each) => Object.values(each)),
    ...forwardedArguments.map(({ value }) => value),
  ]
    .flatMap((mapping) => listMappingLeaves(mapping))
    .flatMap(({ leaf }) =>
      leaf.source === "session" ? [leaf.path[1] as keyof CustomerIdentity] : [],
    );
  return [...new Set([...listAuthIdentityFields(spec.request.auth), ...mapped])];
}
