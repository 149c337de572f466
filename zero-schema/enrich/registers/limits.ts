const MEGABYTE = 1024 * 1024;

/** Of each file as it is sent, and of all an edition's files once they are unpacked. */
export const MAX_REGISTER_BYTES = 2048 * MEGABYTE;
export const MAX_REGISTER_ROWS = 10_000_000;
export const MAX_REGISTER_FILES = 60;
