import type {ConnectorInput, HttpReply, Interpretation} from '../../connector.ts';
import {readFeed} from '../feed/read-feed.ts';
import {type Steps, severalRequests} from '../shared/define.ts';
import {failure, isSuccess, serviceFailure} from '../shared/failure.ts';
import {keepNewest, listed} from '../shared/hits.ts';
import {endpoint, limitParam, textParam, Unsendable} from '../shared/params.ts';
import {bodyText} from '../shared/reply.ts';

const YOUTUBE = {name: 'YouTube', keyed: false};

const HOST = /^(?:https?:\/\/)?(?:(?:www|m)\.)?youtube\.com\//i;
const CHANNEL_ID = /^(?:channel\/|feeds\/videos\.xml\?channel_id=)?(UC[\w-]{22})(?![\w-])/;
const CHANNEL_PATH =
  /^(?!(?:watch|playlist|shorts|results|embed|live|channel)\b)((?:c\/|user\/|@)[^\s/?#]+|[\w-]+)(?:[/?#]|$)/;
/** A channel page names many channels. These three places name its own. */
const OWN_ID = /(?:videos\.xml\?channel_id=|"externalId":"|rel="canonical" href="[^"]*\/channel\/)(UC[\w-]{22})/;

/** Without this, a visitor from the EU is sent to a consent page. Winnow keeps none of the cookies that follow. */
const PAST_CONSENT = {cookie: 'SOCS=CAI'};

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  if (reply.status === 404) {
    const advice = 'Fire again later: working channels sometimes answer so. If it lasts, check the channel.';
    return failure('service-down', 'YouTube did not serve the channel’s feed (404).', advice);
  }
  const hits = isSuccess(reply.status) ? readFeed(reply, input.now) : undefined;
  if (!hits) return serviceFailure(YOUTUBE, reply);
  const videos = hits.map(hit => ({...hit, details: {...hit.details, post: true, platform: 'youtube'}}));
  return keepNewest(listed(YOUTUBE.name, videos), limitParam(input, 50, 50));
}

function* channelId(input: ConnectorInput): Steps<string | Interpretation> {
  const typed = textParam(input, 'url') ?? '';
  const path = typed.replace(HOST, '');
  const id = CHANNEL_ID.exec(path)?.[1];
  if (id) return id;
  const channel = CHANNEL_PATH.exec(path)?.[1];
  if (!channel)
    throw new Unsendable(typed ? `This is not a YouTube channel: ${typed}` : 'There is no YouTube channel.');
  const page = yield {
    method: 'GET',
    url: endpoint(input, `/${channel}`),
    headers: PAST_CONSENT,
    purpose: 'channel page',
  };
  if (page.status === 404) return failure('gone', `YouTube has no channel at /${channel}.`, 'Correct the channel.');
  return (isSuccess(page.status) && OWN_ID.exec(bodyText(page))?.[1]) || serviceFailure(YOUTUBE, page);
}

function* steps(input: ConnectorInput): Steps {
  const id = yield* channelId(input);
  if (typeof id !== 'string') return id;
  const url = endpoint(input, '/feeds/videos.xml', {channel_id: id});
  return interpret(yield {method: 'GET', url, purpose: 'videos'}, input);
}

export const youtubeConnector = severalRequests(steps, interpret);
