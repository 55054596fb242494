export default /* sql */ `
  alter table users add column is_moderator boolean not null default 0;
`;
