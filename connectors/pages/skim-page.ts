import {hash} from 'node:crypto';
import {LRUCache} from 'lru-cache';
import type {HttpReply} from '../connector.ts';
import {replyText} from '../http/decode.ts';
import {type Page, pageOf} from './load-page.ts';

/** Comments are matched too, so that a tag inside one opens nothing. */
const CODE = /<!--.*?(?:-->|$)|(<(style|script)(?=[\s>])(?![^<>]*json)[^<>]*(?<!\/)>).*?(?=<\/\2|$)/gis;

/** A row's fields read the same pages one after another, so each is parsed once. Sizes are in characters, and each takes some 20 bytes. */
const recent = new LRUCache<string, Page>({maxSize: 2_000_000, ttl: 20_000, ttlAutopurge: true});

/** A page without the text of its stylesheets and programs, which can be over half of what there is to parse. */
export function skimPage(reply: HttpReply): Page {
  const key = `${reply.url} ${reply.headers['content-type']} ${hash('sha1', reply.body)}`;
  const known = recent.get(key);
  if (known) return known;
  const html = replyText(reply);
  const page = {
    ...pageOf(
      html.replace(CODE, (comment, openingTag?: string) => openingTag ?? comment),
      reply.url,
    ),
    markup: () => html,
  };
  recent.set(key, page, {size: html.length + 1});
  return page;
}
