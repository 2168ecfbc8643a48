import type { ReactNode } from "react";
import { Dialog, Modal, ModalOverlay } from "react-aria-components";

interface Props {
  label: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog that is open while it is mounted. */
export function WorkspaceDialog({ label, onClose, children }: Props): ReactNode {
  return (
    <ModalOverlay
      isOpen
      isDismissable
      onOpenChange={onClose}
      className="fixed inset-0 z-50 flex items-start justify-center bg-ink/30 p-3 sm:pt-[12vh]"
    >
      <Modal className="max-h-full w-full max-w-xl overflow-y-auto rounded-2xl border border-line bg-white shadow-2xl">
        <Dialog aria-label={label} className="outline-none">
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
