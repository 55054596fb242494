export default /* sql */ `
  create table tracker_members (
    user_id integer primary key references users on delete cascade,
    sealed_passkey text not null,
    sealed_torznab_key text not null,
    torznab_key_hash text not null unique,
    torznab_blocked_at integer,
    torznab_block_reason text,
    uploaded integer not null default 0,
    downloaded integer not null default 0,
    raw_uploaded integer not null default 0,
    raw_downloaded integer not null default 0,
    bonus_uploaded integer not null default 0,
    bonus_points integer not null default 0
  );

  create table torrent_categories (
    id integer primary key autoincrement,
    parent_id integer references torrent_categories,
    name text not null,
    slug text not null unique,
    newznab_id integer,
    is_adult boolean not null,
    title_pattern text,
    listed_count integer not null default 0
  );

  create table torrents (
    id integer primary key autoincrement,
    info_hash text not null unique,
    original_info_hash text not null,
    original_info_hash_v2 text,
    content_signature text not null,
    file_id integer not null references files,
    encoding text,
    name text not null,
    size integer not null,
    file_count integer not null,
    piece_length integer not null,

    title text not null,
    category_id integer not null references torrent_categories,
    uploader_id integer references users on delete set null,
    filmdb_id integer,
    seriesdb_id integer,
    titledb_id integer,

    status text not null,
    created_at integer not null,
    accepted_at integer,
    deleted_at integer,
    position integer,

    work_key text not null,
    work_title text not null,
    year integer,
    season integer,
    last_season integer,
    episode integer,
    last_episode integer,
    air_date text,
    integral boolean not null,
    resolution text,
    source text,
    codec text,
    release_group text,
    revision integer not null,

    seeders integer not null default 0,
    leechers integer not null default 0,
    snatches integer not null default 0
  );
  create unique index torrents_by_position on torrents (position);
  create index torrents_by_category on torrents (category_id, position);
  create index torrents_by_uploader on torrents (uploader_id, position);
  create index torrents_by_work on torrents (work_key, season, episode);
  create index torrents_by_year on torrents (year, position);
  create index torrents_by_signature on torrents (content_signature);
  create index torrents_by_original_hash on torrents (original_info_hash);
  create index torrents_by_file on torrents (file_id);
  create index torrents_by_v2_hash on torrents (original_info_hash_v2)
    where original_info_hash_v2 is not null;
  create index torrents_by_filmdb on torrents (filmdb_id, position) where filmdb_id is not null;
  create index torrents_by_seriesdb on torrents (seriesdb_id, position) where seriesdb_id is not null;
  create index torrents_by_titledb on torrents (titledb_id, position) where titledb_id is not null;
  create index torrents_unlisted on torrents (status, created_at) where position is null;
  create index torrents_by_title on torrents (title collate nocase, position) where position is not null;
  create index torrents_by_size on torrents (size, position) where position is not null;
  create index torrents_by_seeders on torrents (seeders, position) where position is not null;
  create index torrents_by_leechers on torrents (leechers, position) where position is not null;
  create index torrents_by_snatches on torrents (snatches, position) where position is not null;

  create trigger count_listed_torrents after update of position, category_id on torrents begin
    update torrent_categories set listed_count = listed_count - 1
      where id = old.category_id and old.position is not null;
    update torrent_categories set listed_count = listed_count + 1
      where id = new.category_id and new.position is not null;
  end;

  create table torrent_texts (
    torrent_id integer primary key references torrents on delete cascade,
    description text not null,
    nfo text
  );

  create virtual table torrent_search
    using fts5 (words, tokenize = 'ascii', content = '', contentless_delete = 1);

  create table tags (
    id integer primary key autoincrement,
    name text not null,
    slug text not null unique,
    is_public boolean not null
  );

  create table torrent_tags (
    torrent_id integer not null references torrents on delete cascade,
    tag_id integer not null references tags on delete cascade,
    primary key (torrent_id, tag_id)
  ) without rowid;
  create index torrent_tags_by_tag on torrent_tags (tag_id);

  create table moderation_messages (
    id integer primary key autoincrement,
    torrent_id integer not null references torrents on delete cascade,
    author_id integer references users on delete set null,
    kind text not null,
    status text,
    body text not null,
    created_at integer not null
  );
  create index moderation_messages_by_torrent on moderation_messages (torrent_id);

  create table transfers (
    torrent_id integer not null references torrents on delete cascade,
    user_id integer not null references users on delete cascade,
    uploaded integer not null default 0,
    downloaded integer not null default 0,
    raw_uploaded integer not null default 0,
    raw_downloaded integer not null default 0,
    seed_ms integer not null default 0,
    seeded_until integer not null default 0,
    completed_at integer,
    started_at integer not null,
    primary key (torrent_id, user_id)
  ) without rowid;
  create index transfers_by_user on transfers (user_id, started_at);

  create table peers (
    torrent_id integer not null,
    user_id integer not null,
    peer_id text not null,
    state text not null,
    is_seeding boolean not null,
    uploaded integer not null,
    downloaded integer not null,
    before_stop text,
    ipv4 text,
    port4 integer not null,
    ipv6 text,
    port6 integer not null,
    announced_at integer not null,
    primary key (torrent_id, user_id, peer_id),
    foreign key (torrent_id, user_id) references transfers on delete cascade
  ) without rowid;

  create table swarm_days (day text primary key);

  create table swarm_counts (
    torrent_id integer not null references torrents on delete cascade,
    day text not null references swarm_days,
    seeders integer not null,
    leechers integer not null,
    primary key (torrent_id, day)
  );
  create index swarm_counts_by_day on swarm_counts (day);

  create table saved_searches (
    id integer primary key autoincrement,
    user_id integer not null references users on delete cascade,
    name text not null,
    category_id integer references torrent_categories on delete cascade,
    filters json_text not null,
    created_at integer not null
  );
  create index saved_searches_by_user on saved_searches (user_id);

  create table search_misses (
    query text primary key,
    count integer not null,
    last_asked_at integer not null
  );

  create table torznab_requests (
    id integer primary key autoincrement,
    at integer not null,
    user_id integer references users on delete cascade,
    ip text,
    client text not null,
    function text not null,
    parameters json_text not null,
    results integer,
    error text,
    duration_ms integer not null
  );
`;
