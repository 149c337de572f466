import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {SourceVerdict} from '../../../zero-schema/sources/model.ts';
import type {Reply} from '../../connector.ts';

export type Ruling = {
  verdict: SourceVerdict;
  /** One sentence that gives the evidence. */
  reason: string;
  /** Why nothing could be proved. Set exactly when the verdict is "unchecked". */
  cause?: FailureCause;
  /** Its scripts may yet fill it. */
  isShell?: true;
};

export type PageCheck = {
  /** The address as cited, before any redirect. */
  url: string;
  claimedTitle?: string | null;
  reply: Reply;
  /** What the site answers for `nonsenseUrl(reply.url)`. */
  nonsenseReply?: Reply;
};

/** Dead and unchecked pages have no details: an error page's title is not the source's. */
export type Judgement = Ruling & {
  title: string | null;
  publishedAt: string | null;
  publisher: string | null;
  description: string | null;
  text: string;
};
