/** A ref for a field that is to have the keys as soon as it appears. */
export const takeFocus = (input: HTMLInputElement | null): void => input?.focus();
