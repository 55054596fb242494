export default /* sql */ `
  create table categories (
    id text primary key,
    official boolean not null,
    name text not null,
    description text not null,
    name_fr text not null,
    description_fr text not null
  );

  create table apps (
    id integer primary key autoincrement,
    package_name text not null unique,
    owner_id integer references users on delete set null,
    visibility text not null check (visibility in ('public', 'private')),
    visibility_forced boolean not null default 0,
    narrowed boolean not null default 0,
    title text not null,
    summary text not null default '',
    description text not null default '',
    translations json_text not null default '{}',
    search_text text not null default '',
    license text not null default '',
    links json_text not null default '{}',
    author json_text not null default '{}',
    anti_features json_text not null default '[]',
    icon_file_id integer references files,
    chosen_version_code integer,
    retention integer,
    auto_publish boolean not null default 0,
    pinned_signer text,
    created_at integer not null,
    updated_at integer not null
  );
  create index apps_by_owner on apps (owner_id);
  create index apps_by_title on apps (title collate nocase);
  create index apps_by_icon on apps (icon_file_id);

  create table app_maintainers (
    app_id integer not null references apps on delete cascade,
    user_id integer not null references users on delete cascade,
    primary key (app_id, user_id)
  );

  create table app_viewers (
    app_id integer not null references apps on delete cascade,
    user_id integer not null references users on delete cascade,
    primary key (app_id, user_id)
  );

  create table app_categories (
    app_id integer not null references apps on delete cascade,
    category_id text not null references categories on delete cascade on update cascade,
    primary key (app_id, category_id)
  );
  create index app_categories_by_category on app_categories (category_id);

  create table screenshots (
    id integer primary key autoincrement,
    app_id integer not null references apps on delete cascade,
    file_id integer not null unique references files,
    locale text not null,
    position integer not null
  );
  create index screenshots_by_app on screenshots (app_id);

  create table apks (
    id integer primary key autoincrement,
    app_id integer not null references apps on delete cascade,
    file_id integer not null unique references files,
    icon_file_id integer unique references files,
    file_name text not null unique,
    version_code integer not null,
    version_name text,
    label text,
    min_sdk integer,
    target_sdk integer,
    max_sdk integer,
    permissions json_text not null,
    features json_text not null,
    native_code json_text not null,
    debuggable boolean not null,
    test_only boolean not null,
    signer text not null,
    legacy_sig text not null,
    lineage json_text not null,
    schemes json_text not null,
    status text not null check (status in ('pending', 'published', 'rejected')),
    beta boolean not null,
    release_notes json_text not null,
    reject_reason text,
    uploaded_by text not null,
    created_at integer not null,
    published_at integer
  );
  create index apks_by_app on apks (app_id, status);
  create index apks_by_status on apks (status);

  create table deploy_tokens (
    id integer primary key autoincrement,
    app_id integer not null references apps on delete cascade,
    created_by integer not null references users on delete cascade,
    name text not null,
    prefix text not null,
    token_hash text not null unique,
    revoked boolean not null default 0,
    created_at integer not null,
    last_used_at integer
  );
  create index deploy_tokens_by_app on deploy_tokens (app_id);

  create table index_editions (
    timestamp integer primary key,
    build integer not null,
    audience integer not null,
    folder text not null,
    app_ids json_text not null,
    address text not null,
    fingerprint text not null,
    last_modified integer not null
  );
`;
