export default /* sql */ `
  create table works (
    id integer primary key autoincrement,
    kind text not null,
    served_id integer not null,
    slug text not null,
    is_enabled boolean not null,
    numbering text,

    title text not null,
    name_key text not null,
    year integer,
    poster text,
    is_adult boolean not null,
    collection_id integer,

    created_at integer not null,
    changed_at integer not null,
    fetched_at integer,
    refresh_at integer,
    failure text,
    unique (kind, served_id),
    unique (kind, slug)
  );
  create index works_by_name on works (name_key);
  create index works_by_change on works (kind, changed_at);
  create index works_by_refresh on works (refresh_at) where refresh_at is not null;
  create index works_by_collection on works (collection_id) where collection_id is not null;

  create table work_documents (
    work_id integer primary key references works on delete cascade,
    document json_text not null
  );

  create table work_records (
    work_id integer not null references works on delete cascade,
    source text not null,
    fetched_at integer not null,
    record json_text not null,
    primary key (work_id, source)
  );

  create table work_ids (
    kind text not null,
    scheme text not null,
    value text not null,
    work_id integer not null references works on delete cascade,
    primary key (kind, scheme, value)
  ) without rowid;
  create index work_ids_by_work on work_ids (work_id);

  create table work_names (
    name_key text not null,
    work_id integer not null references works on delete cascade,
    alias text,
    primary key (name_key, work_id)
  ) without rowid;
  create index work_names_by_work on work_names (work_id);
  create index work_aliases on work_names (work_id) where alias is not null;

  create virtual table work_search
    using fts5 (words, tokenize = 'ascii', content = '', contentless_delete = 1);

  create table work_locks (
    work_id integer not null references works on delete cascade,
    part text not null,
    field text not null,
    language text not null,
    value text not null,
    locked_at integer not null,
    primary key (work_id, part, field, language)
  );

  create table held_refreshes (
    work_id integer primary key references works on delete cascade,
    source text not null,
    held_at integer not null,
    record json_text not null
  );

  create table work_uploads (
    token text primary key,
    work_id integer not null references works,
    file_id integer not null references files
  );
  create index work_uploads_by_work on work_uploads (work_id);
  create index work_uploads_by_file on work_uploads (file_id);

  create table work_tints (
    work_id integer primary key references works on delete cascade,
    tint text not null
  );

  create table relayed_lists (
    name text primary key,
    fetched_at integer not null,
    entries json_text not null
  );

  create table cached_media (
    key text primary key,
    extension text not null,
    size_bytes integer not null,
    used_at integer not null
  );
  create index cached_media_by_use on cached_media (used_at);

  create table allowed_addresses (
    id integer primary key autoincrement,
    range text not null unique,
    label text not null,
    on_main_door boolean not null,
    language text,
    region text,
    allows_adult boolean not null
  );
  insert into allowed_addresses (range, label, on_main_door, allows_adult)
    values ('127.0.0.0/8', 'This machine', 1, 0), ('::1', 'This machine, over IPv6', 1, 0);

  create table provider_keys (
    id integer primary key autoincrement,
    user_id integer not null references users on delete cascade,
    name text not null,
    prefix text not null,
    hash text not null unique,
    language text,
    region text,
    allows_adult boolean not null,
    created_at integer not null,
    expires_at integer
  );
`;
