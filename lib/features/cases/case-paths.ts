export function getCustomerCasePath(reference: string): string {
  return `/checks/${reference}`;
}

export function getStaffCasePath(caseId: string): string {
  return `/staff/cases/${caseId}`;
}
