import {hash, randomUUID} from 'node:crypto';
import {onTestFinished} from 'vitest';
import {PULSE_PACKS} from '../../../../zero-schema/review/entity-pulse/packs.ts';
import {readCheck, readUpdates, startCheck} from '../../../../zero-schema/review/updates/verbs.ts';
import {readsSites} from '../../../enrich/fires/visits.ts';
import {type startApp, until} from '../../../testing/app.ts';
import {startMockSite} from '../../../testing/mock-site.ts';

const FILLER = `We fund the recovery of rivers, ponds and wetlands across the north, and we work with the people who live beside them.
Our trustees meet four times a year, and they read every application that arrives before the meeting.
We look for work that will last, that involves its neighbours, and that others can learn from afterwards.
Most of our grants run for two or three years, and we ask for one short report in each of them.`;

export const APPLY = `Grants of up to £20,000 are open to groups with charity status.\n${FILLER}`;

const paragraphs = (text: string) => text.replace(/^.+$/gm, '<p>$&</p>');
const slug = (title: string) => title.toLowerCase().replaceAll(' ', '-');

/** Makes sheets of one funder, whose site a test can change. Only the site is asked. */
export const funderScenes =
  ({sql, team: newTeam}: Awaited<ReturnType<typeof startApp>>) =>
  async ({etags = false, restless = false, steps = []} = {}) => {
    const site = {
      posts: [
        'Applications open for the spring round',
        'New chief executive named at the trust',
        'Volunteers plant a mile of hedge',
      ],
      apply: APPLY,
      contact: 'Telephone: 0113 496 0101',
      instead: {},
      hold: undefined,
    };
    const published = new Date(Date.now() - 5 * 86_400_000).toISOString();
    const page = (title: string, body: string, head = '') =>
      `<!doctype html><html lang="en"><title>${title} | Weirside Trust</title>${head}
      <nav><a href="/">Weirside Trust</a> <a href="/news">News</a> <a href="/contact">Contact</a></nav>
      <main><h1>${title}</h1>${body}</main>${restless ? `<script>window.nonce = "${randomUUID()}"</script>` : ''}`;
    function render(path: string) {
      const post = site.posts.find(title => path === `/news/${slug(title)}`);
      const dated = `<meta property="article:published_time" content="${published}">`;
      if (post) return page(post, `<article>${paragraphs(FILLER)}</article>`, dated);
      const list = site.posts.map(title => `<article><h2><a href="/news/${slug(title)}">${title}</a></h2></article>`);
      return {
        '/': page('Weirside Trust', paragraphs(FILLER)),
        '/news': page('News', list.join('')),
        '/apply': page('How to apply', paragraphs(site.apply)),
        '/contact': page('Contact us', paragraphs(`${site.contact}\n${FILLER}`)),
      }[path];
    }
    const answers: string[] = [];
    const server = await startMockSite(async ({url: {pathname}, headers}, response) => {
      await site.hold;
      const {body = render(pathname), status = body ? 200 : 404} = site.instead[pathname] ?? {};
      const etag = etags && body && `"${hash('sha1', body)}"`;
      const sent = etag && headers['if-none-match'] === etag ? 304 : status;
      answers.push(`${pathname} ${sent}`);
      response.writeHead(sent, {'content-type': 'text/html; charset=utf-8', ...(etag && {etag})});
      response.end(sent === 304 ? undefined : (body ?? 'Not found'));
    });
    onTestFinished(server.close);

    const team = await newTeam();
    for (const pack of PULSE_PACKS) {
      const own = pack.steps.filter(({id, connector}) => readsSites(connector) || steps.includes(`${pack.key} ${id}`));
      await sql`
        insert into packs (id, workspace_id, key, definition)
        values (${randomUUID()}, ${team.workspaceId}, ${pack.key}, ${sql.json({...pack, steps: own})})`;
    }
    const {url} = server;
    const sheet = await team.importRows([
      ['Name', 'Website', 'News page', 'Apply', 'Town', 'Country'],
      ['Weirside Trust', `${url}/`, `${url}/news`, `${url}/apply`, 'Leeds', 'United Kingdom'],
    ]);
    const {sheetId} = sheet;
    return {
      ...team,
      ...sheet,
      url,
      site,
      answers,
      recordId: sheet.recordIds[0],
      list: async (args = {}) => (await team.viewer.call(readUpdates, {sheetId, ...args})).rows,
      async check(args = {}) {
        const {checkId} = await team.owner.call(startCheck, {
          sheetId,
          watchColumnIds: [sheet.columnId('Apply')],
          ...args,
        });
        return until(async () => {
          const check = await team.owner.call(readCheck, {checkId});
          return check.status === 'running' ? undefined : check;
        });
      },
    };
  };
