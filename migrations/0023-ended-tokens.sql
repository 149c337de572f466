-- A removed member's tokens were only dormant, and a new invitation would have woken them.
update api_tokens t set revoked_at = m.removed_at from members m
where m.id = t.user_id and m.removed_at is not null and t.revoked_at is null;
