import {laterResponse} from '../../../connectors/sample/later/respond.ts';
import {sampleResponse} from '../../../connectors/sample/respond.ts';
import type {Feature} from '../../core/feature.ts';
import {isMonthLater} from './month-later.ts';

const PREFIX = '/api/sample-web/';

/** Lets a person open a sample link, whose host exists only inside Winnow. */
export const sample: Feature = {
  routes(app) {
    app.get('/sample-web/*', async c => {
      const asked = new URL(c.req.url);
      const url = URL.parse(`https://${asked.pathname.slice(PREFIX.length)}${asked.search}`);
      const respond = (await isMonthLater(c.var.services.sql, c.var.actor)) ? laterResponse : sampleResponse;
      const page = url && (await respond(url));
      if (!url || !page || page.type === 'error') return c.text('This sample address does not answer.', 502);
      const inside = (link: string): string => {
        const target = new URL(link, url);
        return `${PREFIX}${target.host}${target.pathname}${target.search}`;
      };
      const location = page.headers.get('location');
      if (location) return c.redirect(inside(location));
      if (!page.headers.get('content-type')?.includes('html')) return page;
      const html = (await page.text()).replace(/href="([^"]*)"/g, (_, link: string) => `href="${inside(link)}"`);
      return new Response(html, {status: page.status, headers: {'content-type': 'text/html; charset=utf-8'}});
    });
  },
};
