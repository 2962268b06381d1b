// A fetch ends with the HTTP request that began it, and workerd cancels another that waits for it.
export const CAN_SHARE_FETCH: boolean = false;

/** Under a compatibility date before November 2024, any `cache` is an error. */
export const UNCACHED: RequestInit = {};
