export default /* sql */ `
  create table users (
    id integer primary key autoincrement,
    username text not null,
    username_key text not null unique,
    salt text not null,
    verifier text not null,
    is_admin boolean not null,
    is_uploader boolean not null,
    sees_private_apps boolean not null,
    disabled boolean not null default 0,
    created_at integer not null,
    last_login_at integer
  );

  create table sessions (
    id integer primary key autoincrement,
    user_id integer not null references users on delete cascade,
    kind text not null,
    token_hash text not null unique,
    refresh_hash text,
    created_at integer not null,
    expires_at integer not null
  );
  create index sessions_by_user on sessions (user_id);

  create table api_keys (
    id integer primary key autoincrement,
    user_id integer not null references users on delete cascade,
    name text not null,
    scope text not null,
    prefix text not null,
    key_hash text not null unique,
    created_at integer not null,
    last_used_at integer
  );
  create index api_keys_by_user on api_keys (user_id);
`;
