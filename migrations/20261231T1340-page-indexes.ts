export default /* sql */ `
  create index apks_by_publication on apks (status, published_at);
  create index apks_of_app_by_publication on apks (app_id, status, published_at);

  drop index forum_topics_by_activity;
  create index forum_topics_by_activity
    on forum_topics (category_id, is_pinned, last_post_id, post_count);
`;
