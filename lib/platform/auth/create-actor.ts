// ESLint lets only lib/platform/auth and tests import these, so every actor has been authenticated.
import {
  getCallSessionId,
  type BillLinkActor,
  type BillLinkHolder,
  type CallActor,
  type Caller,
  type SignedInUser,
  type UserActor,
} from "@/lib/platform/context/actor";

export function createUserActor(user: SignedInUser): UserActor {
  return { ...user, kind: "user" } as UserActor;
}

export function createBillLinkActor(holder: BillLinkHolder): BillLinkActor {
  return { ...holder, kind: "bill_link" } as BillLinkActor;
}

export function createCallActor(caller: Caller): CallActor {
  return { ...caller, kind: "call", sessionId: getCallSessionId(caller) } as CallActor;
}
