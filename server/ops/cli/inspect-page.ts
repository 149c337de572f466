import {readFile} from 'node:fs/promises';
import {judgePage} from '../../../connectors/pages/verdicts/judge-page.ts';
import type {Judgement} from '../../../connectors/pages/verdicts/verdict.ts';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';

type Options = {url: string; title?: string; status: string};

export async function inspectPage(file: string, {url, title, status}: Options): Promise<Judgement> {
  if (!isWebUrl(url)) throw new Error(`--url must be a full http or https address, not "${url}".`);
  if (!/^[1-9]\d\d$/.test(status)) throw new Error(`--status must be an HTTP status such as 200, not "${status}".`);
  const reply = {ok: true as const, url, status: Number(status), headers: {}, body: await readFile(file)};
  return judgePage({url, claimedTitle: title, reply});
}
