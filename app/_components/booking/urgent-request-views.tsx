import { PostForm } from "@/app/_components/post-form";
import type { ToolViews } from "@/app/_components/result/tool-views";
import { formatSlotLabel } from "@/lib/channels/chat/dialogue/route-urgent-request";
import { listEarliestUrgentSlots } from "@/lib/features/booking";

/**
 * Offers the earliest slots again, because confirming the request removes chat's buttons. Each
 * button sends a chat message, so the booking is for the person whom the request mentions.
 */
export const urgentRequestViews: ToolViews = {
  async completed({ message }, { app, context, business }) {
    const slots = app.hasLocalBooking ? await listEarliestUrgentSlots(context) : [];
    return {
      title: "We have your urgent request",
      icon: "check",
      lead: message,
      content: slots.length > 0 && (
        <div className="space-y-2">
          <p>You can also book one of the earliest times.</p>
          <PostForm action="/api/runtime/chat" className="flex flex-wrap gap-2">
            {slots
              .map((slot) => formatSlotLabel(slot, business.timeZone))
              .map((label) => (
                <button key={label} name="message" value={label} className="chip">
                  {label}
                </button>
              ))}
          </PostForm>
        </div>
      ),
    };
  },
};
