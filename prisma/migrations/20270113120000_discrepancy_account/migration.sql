-- An account's timeline finds its discrepancy cases by "lockKey". Such a case's id is '<Stripe id>-<amount>'.
UPDATE "Case" c SET "lockKey" = 'difference:' || payment."accountId"
FROM "Payment" payment, unnest(ARRAY[payment."stripeId", payment."intentId"]) stripe_id
WHERE c.kind = 'difference' AND split_part(c.id, '-', 1) = stripe_id;
