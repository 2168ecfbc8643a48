import { EmptyState } from "@/app/_components/empty-state";
import type { Screen } from "@/app/_components/screen";

export const unlinkedScreen: Screen = {
  title: "My schedule",
  content: (
    <EmptyState title="Your login isn't linked to a provider">
      An owner can link it under Settings, Staff.
    </EmptyState>
  ),
};
