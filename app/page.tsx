import { listBookableServices } from "@/lib/features/booking";
import { isStandaloneTool, type Tool } from "@/lib/runtime/tools/tool";
import { renderPendingLinkNotice } from "./_components/booking/pending-link-notice";
import { ServiceList } from "./_components/booking/service-list";
import { BusinessDetails } from "./_components/business-details";
import { renderOpenCasesNotice } from "./_components/cases/open-cases-notice";
import { EmptyState } from "./_components/empty-state";
import { LinkCardList, type LinkCard } from "./_components/link-card";
import { definePage } from "./_server/define-page";

/** Omits tools that are another tool's dependency. */
function buildToolCards(tools: Tool[]): LinkCard[] {
  const dependencyIds = new Set(
    tools.flatMap(({ dependencies }) => dependencies.map(({ tool }) => tool)),
  );
  return tools
    .filter(({ id }) => !dependencyIds.has(id))
    .map(({ id, title, description }) => ({ href: `/tools/${id}`, title, description }));
}

export default definePage({ access: "public" }, async (call) => {
  const { app, context, business } = call;
  const services = app.hasLocalBooking ? await listBookableServices(context) : [];
  const cards = buildToolCards([...app.catalog.tools.values()].filter(isStandaloneTool));
  return {
    title: app.hasLocalBooking ? "Book an appointment" : "How can we help?",
    lead: business.tagline,
    notice: (
      <>
        {await renderOpenCasesNotice(call)}
        {app.hasLocalBooking && (await renderPendingLinkNotice(call))}
      </>
    ),
    width: "wide",
    content: (
      <>
        <p>
          <a href="/billing" className="button-plain">
            Pay my bill
          </a>
        </p>
        {services.length > 0 && <ServiceList services={services} currency={business.currency} />}
        {services.length === 0 && app.hasLocalBooking && (
          <EmptyState title="Online booking isn't open yet">
            Please get in touch with us to book.
          </EmptyState>
        )}
        {cards.length > 0 && app.hasLocalBooking && (
          <h2 className="pt-4">More that you can do here</h2>
        )}
        {cards.length > 0 && <LinkCardList cards={cards} />}
        <BusinessDetails business={business} />
      </>
    ),
  };
});
