import type {DeliberateBreak} from './deliberate-breaks.ts';

/** The list entries under every release's "Upgrading" heading, each on one line. */
const upgradeSteps = (changelog: string): string[] =>
  changelog
    .split(/^(?=#+ )/m)
    .filter(section => section.startsWith('### Upgrading\n'))
    .flatMap(section => section.split(/^- /m).slice(1))
    .map(entry => entry.replace(/\s+/g, ' '));

/** The breaks whose words pick out no upgrade step, or more than one. */
export const unexplained = (deliberate: DeliberateBreak[], changelog: string): DeliberateBreak[] =>
  deliberate.filter(
    each =>
      !each.changelog.trim() || upgradeSteps(changelog).filter(step => step.includes(each.changelog)).length !== 1,
  );
