import {SOURCE_PAGES, sampleTruth} from '../../sample/ground-truth.ts';

const {accessible, pdf, paywalled, swapped, appShell, missing, gone, redirectsHome, parked, botWall, throttled} =
  SOURCE_PAGES;
const CITED = [missing, accessible, swapped, paywalled, gone, pdf, redirectsHome, appShell, parked, botWall, throttled];

/** An invented answer, as Perplexity's "copy" writes one, with the faults that real ones have. */
export const sampleAnswerText = (): string => `# How should a small funder support night shelters?

Mid-sized charities are the most often overlooked [1], although small grants work well when they run for years [2].
Endowments have paid out less since 2010 [3], and few funders cover overheads [4]. Volunteers are not free [5], as one
shelter's evaluation shows [6].

Trust-based funding has held up [7], but giving varies by region [8] and donors are getting older [9]. Reserves are
thin [10] and volunteer hours are falling [11][12]. The Averlock Foundation
(${sampleTruth()[0]?.posts[0]?.url}) is often named as a model [14].

Citations:
${CITED.map(({title, url}, index) => `[${index + 1}] ${title} ${url}`).join('\n')}
[12] The state of the sector https://sectorledger.example/path/to/report
[13] ${accessible.title} ${accessible.url}/?utm_source=answer
`;
