-- It returns the same values, so its indexes stay valid. `translate` compares each character with
-- each one of its second argument, and ASCII text can contain only two of those.
CREATE OR REPLACE FUNCTION fold_for_search(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN lower(CASE WHEN octet_length($1) = length($1) THEN replace(replace($1, '''', ''), '-', '')
    ELSE translate($1,
        'ÀÁÂÃÄÅàáâãäåÇçÈÉÊËèéêëÌÍÎÏìíîïÑñÒÓÔÕÖØòóôõöøÙÚÛÜùúûüÝýÿ''’-',
        'aaaaaaaaaaaacceeeeeeeeiiiiiiiinnoooooooooooouuuuuuuuyyy') END);

-- An open session caches each index's expression with the previous body inlined, and no query would
-- match it. These change no option, and invalidate that cache.
ALTER INDEX "Account_search" RESET (fillfactor);
ALTER INDEX "Person_by_name" RESET (fillfactor);
ALTER INDEX "Person_by_second_name" RESET (fillfactor);
ALTER INDEX "Person_by_last_name" RESET (fillfactor);
