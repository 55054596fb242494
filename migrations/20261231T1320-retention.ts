export default /* sql */ `
  alter table forge_assets add column unlisted_checks integer not null default 0;

  alter table obligations add column settled_at integer;
  update obligations set settled_at = coalesce(completed_at, unixepoch() * 1000)
    where state in ('completed', 'exempt', 'cleared');
  alter table transfers add column settled_as text;
  create index transfers_seeded_enough on transfers (user_id) where settled_as = 'completed';

  alter table works add column asked_on integer not null default 0;
  alter table works add column is_added_by_admin boolean not null default 0;
  -- Who added a work was not recorded, so each may be an admin's.
  update works set is_added_by_admin = not is_for_tracker;
`;
