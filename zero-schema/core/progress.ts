/** A request names itself in this header. `GET /api/progress/NAME` then gives the share of it that is done. */
export const PROGRESS_HEADER = 'winnow-progress';
export const PROGRESS_EVERY_MS = 500;
