import {AxeBuilder} from '@axe-core/playwright';
import {expect, type Page} from '@playwright/test';

export async function seriousProblems(page: Page, part = 'html'): Promise<string[]> {
  // No page has frames, so axe needs no second page to gather results in. Describing what passes is most of its work.
  const axe = new AxeBuilder({page}).setLegacyMode().options({resultTypes: ['violations']});
  const {violations} = await axe.include(part).analyze();
  const serious = violations.filter(({impact}) => impact === 'serious' || impact === 'critical');
  return serious.map(({id, nodes}) => `${id}: ${nodes[0]?.html}`);
}

export async function expectAccessible(page: Page, part?: string) {
  expect(await seriousProblems(page, part)).toEqual([]);
}
