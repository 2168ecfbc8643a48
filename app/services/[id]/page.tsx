import { renderServiceCalendarScreen } from "@/app/_components/booking/service-calendar-screen";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { definePage, type PageContext } from "@/app/_server/define-page";
import { getRestartArguments, listBookableServices } from "@/lib/features/booking";
import { listActorPeople } from "@/lib/features/people";
import type { UserActor } from "@/lib/platform/context/actor";
import type { JsonObject } from "@/lib/shared/json";
import { AttendeeForm } from "./_attendee-form";

/**
 * The arguments of the `book` flow that awaits confirmation, which a change of attendee preserves.
 */
async function getPendingBookingArguments(
  { app }: PageContext<"public">,
  actor: UserActor,
): Promise<JsonObject> {
  const { pending, result } = await app.runtime.view(actor);
  if (pending?.toolId !== "book" || result.status !== "needs_confirmation") return {};
  // `answers` describe the previous attendee.
  return {
    ...getRestartArguments(pending),
    time: result.confirmation.preview.time,
    answers: undefined,
  };
}

export default definePage({ access: "public" }, async (call) => {
  const { actor, context, params, query } = call;
  const service = (await listBookableServices(context)).find(({ id }) => id === params.id);
  if (!service || !call.app.hasLocalBooking) return notFoundScreen;
  if (!actor?.name || !(query.for ?? query.change))
    return renderServiceCalendarScreen(call, service, { isEmbedded: false });

  const path = `/services/${service.id}`;
  return {
    title: service.name,
    lead: service.description,
    back: query.change
      ? { href: "/step", label: "Check and confirm" }
      : { href: path, label: "Calendar" },
    content: (
      <AttendeeForm
        path={path}
        query={query}
        people={await listActorPeople({ ...context, actor })}
        known={{
          ...(query.change && (await getPendingBookingArguments(call, actor))),
          service: service.id,
        }}
      />
    ),
  };
});
