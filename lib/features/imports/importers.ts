import { accountsImporter } from "./accounts/import-accounts";
import { appointmentsImporter } from "./appointments/import-appointments";
import type { ImportKind } from "./import-options";
import type { Importer } from "./importer";
import { peopleImporter } from "./people/import-people";

export const importers: Record<ImportKind, Importer> = {
  accounts: accountsImporter,
  people: peopleImporter,
  visits: appointmentsImporter,
};
