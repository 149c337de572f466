/** For the sizes that the grid takes as numbers. The rest of the narrow layout is in web/phone.css, at the same width. */
export const isPhone = (): boolean => matchMedia('(width < 700px)').matches;
