import {hash} from 'node:crypto';
import {nameKey, siteOf} from '../../../zero-schema/sheets/duplicates/identity-keys.ts';

/** `matches` are its cells in the columns that hold register matches. */
export type Candidate = {id: string; name: string; website: string; matches?: string[]};

/** What records are compared by, in lists with a place for each record. A key is a number, and 0 means none. */
export type RecordKeys = {
  ids: string[];
  names: number[];
  sites: number[];
  hosts: number[];
  /** Whether its host serves others too. */
  isTenant: boolean[];
  /** A list for each column of matches. */
  matches: number[][];
};

/** 52 bits take eight bytes however long the text is. Two of a million texts share them once in 9,000 sheets. */
const digest = (text: string | undefined): number =>
  text ? Number.parseInt(hash('sha256', text).slice(0, 13), 16) : 0;

export async function readKeys(pages: AsyncIterable<Candidate[]> | Iterable<Candidate[]>): Promise<RecordKeys> {
  const keys: RecordKeys = {ids: [], names: [], sites: [], hosts: [], isTenant: [], matches: []};
  for await (const page of pages) {
    for (const {id, name, website, matches = []} of page) {
      const site = siteOf(website);
      keys.ids.push(id);
      keys.names.push(digest(nameKey(name)));
      keys.sites.push(digest(site?.key));
      keys.hosts.push(digest(site?.host));
      keys.isTenant.push(site?.isTenant ?? false);
      for (const [at, text] of matches.entries()) {
        keys.matches[at] ??= [];
        keys.matches[at].push(digest(text));
      }
    }
  }
  return keys;
}
