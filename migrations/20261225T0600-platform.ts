export default /* sql */ `
  create table settings (
    key text primary key,
    value text not null
  );

  create table files (
    id integer primary key autoincrement,
    path text not null unique,
    extension text not null,
    sha256 text not null,
    size_bytes integer not null,
    state text not null check (state in ('arriving', 'kept', 'discarded'))
  );
  create index files_by_state on files (state);
  create index files_by_sha256 on files (sha256);

  create table audit_entries (
    id integer primary key autoincrement,
    at integer not null,
    action text not null,
    actor_kind text not null,
    actor_user_id integer,
    actor_name text not null,
    ip text,
    target_type text not null,
    target_id text not null,
    target_name text not null,
    detail json_text not null
  );
  create index audit_entries_by_time on audit_entries (at);

  create table jobs (
    id integer primary key autoincrement,
    name text not null,
    args json_text not null,
    status text not null check (status in ('queued', 'running', 'done', 'failed')),
    urgent boolean not null,
    attempts integer not null default 0,
    progress real,
    error text,
    traceback text,
    queued_at integer not null,
    run_at integer not null,
    started_at integer,
    finished_at integer
  );
  create index jobs_by_status on jobs (status, name);
  create index jobs_by_start on jobs (name, started_at);

  create table schedules (
    job_name text primary key,
    last_due_at integer not null
  );
`;
