/** Adds the facets of the listed torrents that meet a condition, or with -1 takes them away. */
const count = (condition: string, sign: 1 | -1) => /* sql */ `
  insert into facet_counts
    select category_id, facet.key, facet.value, ${sign} from torrents, json_each(json_object(
      'resolution', resolution, 'source', source, 'codec', codec, 'year', year)) as facet
    where ${condition} and position is not null and facet.value is not null
    union all
    select category_id, 'tag', tag_id, ${sign} from torrents join torrent_tags on torrent_id = id
    where ${condition} and position is not null
  on conflict do update set count = count + excluded.count;`;

const CHANGE = 'update of position, category_id, resolution, source, codec, year on torrents';

export default /* sql */ `
  create table facet_counts (
    category_id integer not null references torrent_categories on delete cascade,
    facet text not null,
    value not null,
    count integer not null,
    primary key (category_id, facet, value)
  ) without rowid;
  ${count('true', 1)}

  create trigger uncount_facets before ${CHANGE} begin ${count('torrents.id = old.id', -1)} end;
  create trigger count_facets after ${CHANGE} begin ${count('torrents.id = new.id', 1)} end;

  create trigger count_tag after insert on torrent_tags begin
    insert into facet_counts select category_id, 'tag', new.tag_id, 1 from torrents
      where id = new.torrent_id and position is not null
    on conflict do update set count = count + 1;
  end;
  create trigger uncount_tag after delete on torrent_tags begin
    update facet_counts set count = count - 1 where facet = 'tag' and value = old.tag_id
      and category_id = (select category_id from torrents where id = old.torrent_id and position is not null);
  end;
`;
