import {parseWebsite} from '../../../zero-schema/core/links/website.ts';

const MISTYPED_SCHEME = /\b(?:htp|htps|htttps?|ttps?|hhttps?|htts|httpss):\/\//gi;
const REPEATED_SCHEME = /\b(?:https?:\/\/)+(?=https?:\/\/)/gi;
const COMMA_AFTER_WWW = /\bwww,(?=[a-z\d])/gi;

function addressOf(text: string): string | undefined {
  const website = parseWebsite(text);
  return website.kind === 'address' ? website.url : undefined;
}

/** The addresses in a cell that does not read as one. `isSlip` is true only if the cell is one address, misspelt. */
export function readAddresses(text: string): {addresses: string[]; isSlip: boolean} {
  const spelt = text
    .trim()
    .replace(MISTYPED_SCHEME, 'https://')
    .replace(REPEATED_SCHEME, '')
    .replace(COMMA_AFTER_WWW, 'www.');
  const words = spelt.split(/[\s,;|()[\]<>]+/).filter(Boolean);
  const addresses = [...new Set(words.flatMap(word => addressOf(word) ?? []))];
  return {addresses, isSlip: words.length === 1 && addresses.length === 1};
}
