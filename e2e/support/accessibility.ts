import {AxeBuilder} from '@axe-core/playwright';
import {expect, type Page} from '@playwright/test';

export async function seriousProblems(page: Page, part = 'html'): Promise<string[]> {
  const {violations} = await new AxeBuilder({page}).include(part).analyze();
  const serious = violations.filter(({impact}) => impact === 'serious' || impact === 'critical');
  return serious.map(({id, nodes}) => `${id}: ${nodes[0]?.html}`);
}

export async function expectAccessible(page: Page, part?: string) {
  expect(await seriousProblems(page, part)).toEqual([]);
}
