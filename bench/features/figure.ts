/** One measurement of a feature, as a row of its table. */
export interface Figure {
  what: string;
  value: number;
  unit: string;
}
