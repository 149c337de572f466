import {expect, test} from 'vitest';
import {matchesClaim} from './title-match.ts';

test.each([
  ['Funding report 2024', ['Funding report 2019', 'Funding report'], false],
  ['Funding report 2023-24', ['Funding report 2022/23'], false],
  ['Shelter costs, part 2', ['Shelter costs: Part 3'], false],
  ['Funding report 2024', ['Funding report 2023/24'], true],
  ['Funding report 2024', ['Funding report'], true],
  ['Tidewell (2026). Funding report', ['Funding report 2025'], true],
  ['助成金の年次報告2024', ['助成金の年次報告2019'], false],
  ['夜間バスの再開について', ['助成金の年次報告について'], false],
  ['夜間バスの再開', ['夜間バスの再開について｜潮見財団'], true],
])('the claim %j against %j is %s', (claimed, titles, isSame) => {
  expect(matchesClaim(claimed, {titles, site: 'tidewell.example', opening: []})).toBe(isSame);
});
