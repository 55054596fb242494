export default /* sql */ `
  alter table torrent_categories add column listed_bytes integer not null default 0;
  alter table torrent_categories add column listed_snatches integer not null default 0;
  update torrent_categories set (listed_bytes, listed_snatches) = (
    select total(size), total(snatches) from torrents
    where category_id = torrent_categories.id and position is not null);

  create trigger sum_listed_torrents after update of position, category_id, snatches on torrents begin
    update torrent_categories
      set listed_bytes = listed_bytes - old.size, listed_snatches = listed_snatches - old.snatches
      where id = old.category_id and old.position is not null;
    update torrent_categories
      set listed_bytes = listed_bytes + new.size, listed_snatches = listed_snatches + new.snatches
      where id = new.category_id and new.position is not null;
  end;

  drop index app_downloads_by_app;
  create index app_downloads_by_app on app_downloads (app_id, day, downloads);

  create table download_days (day text primary key, downloads integer not null) without rowid;
  insert into download_days select day, sum(downloads) from app_downloads group by day;

  create trigger sum_new_downloads after insert on app_downloads begin
    insert into download_days values (new.day, new.downloads)
      on conflict do update set downloads = downloads + new.downloads;
  end;
  create trigger sum_more_downloads after update of downloads on app_downloads begin
    update download_days set downloads = downloads - old.downloads + new.downloads where day = new.day;
  end;
  create trigger sum_forgotten_downloads after delete on app_downloads begin
    update download_days set downloads = downloads - old.downloads where day = old.day;
    delete from download_days where day = old.day and downloads = 0;
  end;

  create index invites_by_user on invites (used_by) where used_by is not null;
  create index work_records_by_source on work_records (source, work_id);
  create index torznab_blocks on tracker_members (torznab_blocked_at) where torznab_blocked_at is not null;
`;
