import type { PageContext } from "@/app/_server/define-page";
import { getSetupProgress } from "@/lib/features/settings";
import { isLoopbackUrl } from "@/lib/shared/is-loopback";
import { SETTINGS_PATH } from "../settings/_define-settings-page";

export interface SetupStep {
  title: string;
  description: string;
  href: string;
  isDone: boolean;
}

const getStepPath = (path: string): string => `${SETTINGS_PATH}/${path}?from=setup`;

/** Online booking works once every `required` step is done. */
export async function listSetupSteps({
  app,
  context,
}: PageContext<"owner">): Promise<{ required: SetupStep[]; recommended: SetupStep[] }> {
  const { hasName, hasProvider, hasService, hasAccounts } = await getSetupProgress(context);
  const { from, portalUrl } = await app.mailer.addresses();
  const bookingSteps = [
    {
      title: "Add a provider",
      description: "Who can be booked, and when.",
      href: hasProvider ? `${SETTINGS_PATH}/providers` : getStepPath("providers/new"),
      isDone: hasProvider,
    },
    {
      title: "Add a service",
      description: "What can be booked, and its price.",
      href: hasService ? `${SETTINGS_PATH}/services` : getStepPath("services/new"),
      isDone: hasService,
    },
  ];
  return {
    required: [
      {
        title: "Describe your business",
        description: "Its name, time zone and currency.",
        href: getStepPath("business"),
        isDone: hasName,
      },
      {
        title: "Connect your email",
        description: "For sign-in codes and confirmations.",
        href: getStepPath("mail"),
        isDone: from !== null,
      },
      ...(app.hasLocalBooking ? bookingSteps : []),
    ],
    recommended: [
      {
        title: "Set your web address",
        description: "Until you do, the links in your email work only on this computer.",
        href: getStepPath("address"),
        isDone: !isLoopbackUrl(new URL(portalUrl)),
      },
      {
        title: "Import your records",
        description: "Optional: accounts, people and future visits.",
        href: "/staff/imports",
        isDone: hasAccounts,
      },
    ],
  };
}
