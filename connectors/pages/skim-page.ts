import type {HttpReply} from '../connector.ts';
import {loadPage, type Page} from './load-page.ts';

/** Comments are matched too, so that a tag inside one opens nothing. */
const CODE = /<!--.*?(?:-->|$)|(<(style|script)(?=[\s>])(?![^<>]*json)[^<>]*(?<!\/)>).*?(?=<\/\2|$)/gis;

/** A page without the text of its stylesheets and programs, which can be over half of what there is to parse. */
export function skimPage(reply: HttpReply): Page {
  // Read byte for byte, so that the page keeps its own encoding.
  const markup = (): string => Buffer.from(reply.body).toString('latin1');
  const skimmed = markup().replace(CODE, (comment, openingTag?: string) => openingTag ?? comment);
  return {...loadPage({...reply, body: Buffer.from(skimmed, 'latin1')}), markup};
}
