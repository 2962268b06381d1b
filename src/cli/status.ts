/** Exit statuses. Where several apply, the highest wins. */
export const Status = { done: 0, invalid: 1, trouble: 2 } as const;
export type Status = (typeof Status)[keyof typeof Status];
