export type DeliberateBreak = {
  /** What the comparison reports, word for word, such as "verb sheet.rename is gone". */
  found: string[];
  /** Words from the one entry under "Upgrading" in CHANGELOG.md that gives the step to take. */
  changelog: string;
};

/** What a release offered and Winnow no longer does, on purpose. */
export const DELIBERATE_BREAKS: DeliberateBreak[] = [
  {
    found: ['verb run.apply_earlier is gone', 'tool run_apply_earlier is gone'],
    changelog: 'a decision stands by itself. Drop the call',
  },
  {
    found: [
      'job accept-best is gone',
      'job assign-chunk is gone',
      'job finish-reimport is gone',
      'job restore-version is gone',
    ],
    changelog: 'Let large changes end before you upgrade',
  },
  {
    found: [
      'verb source.corpus.audience has another default',
      'verb source.draft_section.audience has another default',
    ],
    changelog: 'now leave internal sources out',
  },
];
