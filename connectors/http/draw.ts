import {setTimeout as sleep} from 'node:timers/promises';
import PQueue from 'p-queue';
import type {Browser, Route} from 'playwright-core';
import {isWebUrl} from '../../zero-schema/core/links/url-key.ts';
import type {FailureCause} from '../../zero-schema/sheets/targets/outcome.ts';
import type {OutboundRequest, Reply} from '../connector.ts';
import {withChromium} from './chromium.ts';

const LIMITS = {ms: 20_000, quietMs: 8000, requests: 100, bytes: 30_000_000, characters: 5_000_000};
const NEEDED = new Set(['document', 'script', 'xhr', 'fetch', 'other']);

const browsers = new PQueue({concurrency: 2});

type Send = (request: OutboundRequest) => Promise<Reply>;

const undrawn = (cause: FailureCause, message: string): Reply => ({ok: false, cause, message});

/** Answers the browser's requests with the guarded client, within limits. */
function relayTo(send: Send, onRefusal: (reply: Reply) => void): (route: Route) => Promise<void> {
  let [requests, bytes] = [0, 0];
  return async route => {
    const asked = route.request();
    const method = asked.method();
    const isAllowed = NEEDED.has(asked.resourceType()) && ++requests <= LIMITS.requests && bytes <= LIMITS.bytes;
    if (!isAllowed || (method !== 'GET' && method !== 'POST')) return route.abort();
    const type = asked.headers()['content-type'];
    const crawl = asked.isNavigationRequest();
    const sent = {
      url: asked.url(),
      body: asked.postData() ?? undefined,
      headers: type ? {'content-type': type} : undefined,
    };
    const reply = await send({...sent, method, purpose: 'drawing', crawl});
    if (!reply.ok) {
      if (crawl) onRefusal(reply);
      return route.abort();
    }
    bytes += reply.body.length;
    const {'content-type': contentType, 'access-control-allow-origin': allowed} = reply.headers;
    const headers = allowed ? {'access-control-allow-origin': allowed} : undefined;
    return route.fulfill({status: reply.status, contentType, headers, body: Buffer.from(reply.body)});
  };
}

async function drawIn(browser: Browser, url: string, send: Send): Promise<Reply> {
  const context = await browser.newContext({serviceWorkers: 'block', acceptDownloads: false});
  let refusal: Reply | undefined;
  const relay = relayTo(send, reply => (refusal ??= reply));
  // A request may outlive its page.
  await context.route('**/*', route => relay(route).catch(() => {}));
  await context.routeWebSocket(/./, socket => socket.close());
  await context.addInitScript('delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;');
  const page = await context.newPage();
  try {
    const response = await page.goto(url, {waitUntil: 'domcontentloaded'});
    // A page that keeps polling never goes quiet, and is read as it stands.
    await page.waitForLoadState('networkidle', {timeout: LIMITS.quietMs}).catch(() => {});
    if (!isWebUrl(page.url())) throw new Error('The page left for nowhere.');
    const body = Buffer.from((await page.content()).slice(0, LIMITS.characters));
    return {
      ok: true,
      url: page.url(),
      status: response?.status() ?? 200,
      headers: {'content-type': 'text/html; charset=utf-8'},
      body,
    };
  } catch {
    return refusal ?? undrawn('unreadable', 'Its scripts failed, or needed more memory than they may have.');
  }
}

/** A page as its scripts leave it. The browser reaches the network only through `send`. */
export async function drawPage(executable: string | undefined, url: string, send: Send): Promise<Reply> {
  if (!executable) return undrawn('needs-setup', 'This machine has no Chromium to draw it with.');
  const late = undrawn('timeout', `Its scripts had not finished after ${LIMITS.ms / 1000} s.`);
  try {
    return await browsers.add(() =>
      withChromium(executable, browser =>
        Promise.race([drawIn(browser, url, send), sleep(LIMITS.ms, late, {ref: false})]),
      ),
    );
  } catch {
    return undrawn('needs-setup', 'Chromium could not start in its sandbox on this machine, so it was not drawn.');
  }
}
