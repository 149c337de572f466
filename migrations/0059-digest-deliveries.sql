-- A digest's recipients go with it, when it is deleted or its sheet is erased.
delete from deliveries where about_id is not null and about_id not in (select id from digests);
alter table deliveries add foreign key (about_id) references digests on delete cascade;
