// What a fetch may do here. workerd has fetch-rules.workerd.ts in place of this file.

export const CAN_SHARE_FETCH: boolean = true;

/** A browser's or a framework's cache would hide a rotation. */
export const UNCACHED: RequestInit = { cache: 'no-store' };
