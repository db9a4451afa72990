import type { Comparison, ReferenceKeys } from '../../plan/schema.ts';

export interface Test {
  is?: Comparison['is'];
  equals?: string;
  contains?: string;
  above?: string;
  below?: string;
}

/** A reference whose values have all been worked out. */
export interface Description {
  name?: string;
  role?: ReferenceKeys['role'];
  in?: string[];
  column?: string;
  cell?: string;
  text?: string;
  whole?: ReferenceKeys['whole'];
  where?: (Test & { column?: string })[];
  pick?: 'first' | 'last' | 'all' | number | { least: string } | { greatest: string };
  except?: Description[];
}
