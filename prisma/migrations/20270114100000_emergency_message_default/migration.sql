-- Staff can now reply in chat. A customized emergencyMessage is not changed.
UPDATE "Settings"
SET value = jsonb_set(value, '{emergencyMessage}', '"If this is an emergency, call 911 now. Do not wait for a reply here."')
WHERE value->>'emergencyMessage' = 'If this is an emergency, call 911 now. Nobody is monitoring this conversation.';
