-- Written by hand: Prisma's schema cannot express any of this, and drift checks do not see it.

CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- Drops case, Latin accents, apostrophes and hyphens. Unlike unaccent, it is immutable.
CREATE FUNCTION fold_for_search(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN lower(translate($1,
    'ÀÁÂÃÄÅàáâãäåÇçÈÉÊËèéêëÌÍÎÏìíîïÑñÒÓÔÕÖØòóôõöøÙÚÛÜùúûüÝýÿ''’-',
    'aaaaaaaaaaaacceeeeeeeeiiiiiiiinnoooooooooooouuuuuuuuyyy'));

-- Its queries must repeat this expression exactly: see lib/collections/search-accounts.ts.
CREATE INDEX "Account_search" ON "Account" USING gin (
    fold_for_search(' ' || "firstName" || ' ' || "lastName" || ' ' || replace(number, ' ', '')
        || ' ' || coalesce(email, '') || ' ' || coalesce(phone, '')) gin_trgm_ops
);
