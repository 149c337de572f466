import PQueue from 'p-queue';
import {chromiumIn, withChromium} from '../../../connectors/http/chromium.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Services} from '../../core/services.ts';
import type {Document} from './document.ts';
import {writeHtml} from './write-html.ts';

const INSTEAD = 'Choose Print, and “Save as PDF” there. `winnow doctor` says more.';

const browsers = new PQueue({concurrency: 1});

/** Set by the machine's Chromium, which has no network here. */
export async function writePdf({settings, log}: Services, document: Document): Promise<Buffer> {
  const chromium = chromiumIn(settings.env);
  if (!chromium) throw new Refusal('conflict', `Winnow needs Chromium to write a PDF, and has none. ${INSTEAD}`);
  try {
    return await browsers.add(() =>
      withChromium(chromium, async browser => {
        const page = await browser.newPage({javaScriptEnabled: false});
        await page.setContent(writeHtml(document));
        return page.pdf({format: 'A4', printBackground: true, tagged: true, outline: true});
      }),
    );
  } catch (error) {
    log.warn({err: error}, 'could not write a PDF');
    throw new Refusal('conflict', `Chromium could not write the PDF. ${INSTEAD}`);
  }
}
