export default /* sql */ `
  alter table users add column is_moderator boolean not null default 0;
  alter table users add column email text;
  alter table users add column display_name text not null default '';
  alter table users add column bio text not null default '';
  alter table users add column locale text not null default '';
  alter table users add column theme text not null default 'system';
  alter table users add column show_last_seen boolean not null default 1;

  create table invites (
    id integer primary key autoincrement,
    code_hash text not null unique,
    sealed_code text not null,
    email text,
    created_by integer references users on delete set null,
    created_at integer not null,
    expires_at integer,
    used_by integer references users on delete set null,
    used_at integer
  );
`;
